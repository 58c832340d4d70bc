import pytest

from tests.databases import cluster  # noqa: F401
from tests.postroom.mailroom import Mailroom


@pytest.fixture
def empty_room(tmp_path, monkeypatch):
    return Mailroom(tmp_path, monkeypatch)


@pytest.fixture(scope="session")
def _first_room(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        return Mailroom(tmp_path_factory.mktemp("room"), monkeypatch).begin()


@pytest.fixture
def room(empty_room, _first_room, on_postgres):
    return empty_room.begin() if on_postgres else empty_room.copy(_first_room)
