import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from pbem import files
from pbem.errors import WrongUse
from pbem.player.keyfiles import load_key, make_key
from tests.mishaps import forks, killed_at, limited


def held(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@forks
def test_a_killed_write_leaves_the_old_file_or_the_new_and_hides_nothing(tmp_path):
    path, seen = tmp_path / "orders", set()
    for step in count():
        files.write(path, "old")
        assert held(tmp_path) == {"orders": "old"}
        if not killed_at(step, lambda: files.write(path, "new", private=True)):
            break
        seen.add(path.read_text())
        assert not list(tmp_path.glob(".*"))
    assert seen == {"old", "new"}


@forks
def test_removing_a_file_removes_the_draft_that_a_killed_pbem_left(tmp_path):
    assert killed_at(0, lambda: files.write(tmp_path / "openings", "secret", private=True))
    [draft] = tmp_path.iterdir()
    assert (draft.name, draft.stat().st_mode & 0o077) == ("openings.pbem-draft", 0)
    files.remove(tmp_path / "openings")
    assert held(tmp_path) == {}


@forks
def test_a_full_disk_replaces_none_of_the_files_that_belong_together(tmp_path):
    def write(**contents):
        files.write_all({tmp_path / name: text for name, text in contents.items()})

    def refused():
        with pytest.raises(WrongUse, match=r"log: cannot write it: .* Make room"):
            write(first="new", log="x" * 200, last="new")

    write(first="old", log="old", last="old")
    limited("FSIZE", 100, refused)
    assert held(tmp_path) == {"first": "old", "log": "old", "last": "old"}


@forks
def test_a_key_is_made_whole_or_can_be_made_again(tmp_path):
    def refused():
        with pytest.raises(WrongUse, match="Make room"):
            make_key(tmp_path / "full.key")

    limited("FSIZE", 100, refused)
    assert held(tmp_path) == {}
    for step in count():
        path = tmp_path / f"{step}.key"
        if not killed_at(step, lambda path=path: make_key(path)):
            break
        assert load_key(path, str) if path.exists() else make_key(path)
    assert step > 3


def test_a_new_name_is_put_on_the_disk_after_the_file(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "file", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    files.write(path, "words")
    assert list(dict.fromkeys(synced)) == [
        (tmp_path.stat().st_ino, False),
        (path.stat().st_ino, False),
        (path.parent.stat().st_ino, True),
    ]


def test_writers_of_one_file_take_turns_and_only_one_creates_it(tmp_path):
    texts = [letter * 50_000 for letter in "abcdefgh"] * 4
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda text: files.create(tmp_path / "key", text), texts))
        list(pool.map(lambda text: files.write(tmp_path / "page", text), texts))
    assert made.count(True) == 1
    found = held(tmp_path)
    assert found.pop("key") == texts[made.index(True)]
    assert found.pop("page") in texts
    assert found == {}


def test_the_longest_name_can_be_written(tmp_path):
    files.write(tmp_path / ("n" * 255), "words")
    assert held(tmp_path) == {"n" * 255: "words"}
