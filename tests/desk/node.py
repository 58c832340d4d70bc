"""Fixtures that run the desk's sources in Node."""

import subprocess
from pathlib import Path

import pytest

from tests.desk.headless import Headless
from tests.outside import needs

SOURCE = Path(__file__).parents[2] / "desk"


@pytest.fixture(scope="session")
def npm(program):
    needs((SOURCE / "node_modules").is_dir(), "desk/node_modules, from `npm ci --prefix desk`,")

    def run(*arguments, **options):
        command = [program("npm"), "--silent", "run", *map(str, arguments)]
        ran = subprocess.run(command, cwd=SOURCE, capture_output=True, text=True, **options)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


@pytest.fixture(scope="session")
def _node(npm, program, tmp_path_factory):
    script = tmp_path_factory.mktemp("headless") / "headless.cjs"
    npm("bundle", "--", "test/headless.ts", f"--outfile={script}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([program("node"), script], **pipes) as process:
        yield Headless(process)


@pytest.fixture
def headless(_node):
    return _node.reset()
