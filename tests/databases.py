"""A PostgreSQL of the tests' own, and a fixture that runs a test on each kind of database."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import psycopg
import pytest

from pbem.judge.core.office import Office
from tests.outside import needs

POSTGRES = pytest.param("postgres", marks=pytest.mark.slow)


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: len(str(p)))
    found = debian[-1] if debian else shutil.which("initdb")
    needs(found, "PostgreSQL")
    return Path(found).resolve().parent


class Cluster:
    """In a new folder, on a free port of loopback, behind a password that only it accepts."""

    def __init__(self):
        self.programs, self.password, self.numbers = _programs(), secrets.token_hex(16), count()
        self.folder = Path(tempfile.mkdtemp())  # Not pytest's, which only its owner may enter.
        self.user = {}
        if os.name != "nt" and os.getuid() == 0:  # PostgreSQL will not run as root.
            shutil.chown(self.folder, "nobody")
            self.user = {"user": "nobody", "group": "nogroup", "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (self.folder / "password").write_text(self.password)
        # A language's collation, as real servers have, sorts otherwise than SQLite does.
        self._run(
            "initdb --no-sync --username pbem --auth md5 --pwfile password --encoding UTF8 "
            "--locale C --locale-provider icu --icu-locale en-US"
        )
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                "unix_socket_directories = ''\nfsync = off\nshared_buffers = 32MB\n"
            )
        self.start()

    def _run(self, command):
        program, *arguments = command.split()
        ran = subprocess.run(
            [self.programs / program, "-D", "data", *arguments],
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
            capture_output=True,
            text=True,
            **self.user,
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr

    def start(self):
        self._run("pg_ctl start --wait --log log")

    def crash(self):
        """Stop with no checkpoint, so that the next start must recover from the journal."""
        self._run("pg_ctl stop --wait --mode immediate")

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgresql://pbem@127.0.0.1:{self.port}/{name}"

    def connect(self, url=None):
        return psycopg.connect(url or self.url("postgres"), password=self.password, autocommit=True)

    def create(self, how=""):
        """The URL of a new, empty database."""
        name = f"club{next(self.numbers)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name} {how}")
        return self.url(name)

    def drop_all(self):
        with self.connect() as connection:
            ours = connection.execute("SELECT datname FROM pg_database WHERE datname ^@ 'club'")
            for (name,) in ours.fetchall():
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def _cluster(session):
    cluster = Cluster()
    session.addfinalizer(cluster.remove)  # A busy worker may be ended before its exit handlers run.
    return cluster


def _lend_cluster(request, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)  # They could lead to somebody's own server.
    cluster = _cluster(request.session)
    monkeypatch.setenv("PGPASSWORD", cluster.password)
    request.addfinalizer(cluster.drop_all)
    return cluster


@pytest.fixture
def cluster(request, monkeypatch):
    return _lend_cluster(request, monkeypatch)


@pytest.fixture(autouse=True, params=["sqlite", POSTGRES])
def database(request, monkeypatch):
    """Import it to run each test twice. The second time, each new home gets a PostgreSQL."""
    if request.param == "postgres":
        cluster, plain = _lend_cluster(request, monkeypatch), Office.__init__

        def with_postgres(office, home, *more):
            if not home.has_database:
                home.make()
                home.database_settings.touch(0o600)
                home.database_settings.write_text(f'url = "{cluster.create()}"\n')
            plain(office, home, *more)

        monkeypatch.setattr(Office, "__init__", with_postgres)
    return request.param
