import pytest

from tests.databases import cluster  # noqa: F401
from tests.postroom.clerked import Clerked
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


@pytest.fixture(scope="session")
def _begun():
    return {}


@pytest.fixture
def _copy_of(_begun, tmp_path, tmp_path_factory, monkeypatch):
    """Each kind of room is begun once."""

    def copy(kind, how, *rest):
        if how not in _begun:
            with pytest.MonkeyPatch.context() as patch:
                _begun[how] = kind(tmp_path_factory.mktemp("room"), patch, how).begin(*rest)
        return kind(tmp_path, monkeypatch, how).copy(_begun[how])

    return copy


@pytest.fixture
def game(_copy_of):
    """Two clerked seats, with a carrier next to the other's navy."""
    return _copy_of(Clerked, "carriers")


@pytest.fixture
def table(_copy_of):
    return _copy_of(Clerked, "table")


@pytest.fixture
def three(_copy_of):
    return _copy_of(Mailroom, ("usa", "africa", "china"), "")
