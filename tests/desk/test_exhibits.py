"""Whatever is given to Check is used or named, and only a fault of the referee's accuses."""

import shutil
import zipfile
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "format-1"
EXPORT, FINISHED = FORMAT_1 / "export", FORMAT_1 / "finished"
TOURNAMENT = FIXTURES / "tournament-1" / "export"


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def files_of(folder, under=""):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {under + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_damaged_zip_ends_the_last_pass_until_a_good_export_comes(headless, tmp_path):
    good = zipped(tmp_path / "good.zip", files_of(EXPORT))
    (bad := tmp_path / "bad.zip").write_bytes(good.read_bytes()[:-40])
    assert headless.verdict(good)[0] == "passed"
    kind, words = headless.verdict(bad, afresh=False)
    assert (kind, "bad.zip: it is damaged" in words) == ("unchecked", True)
    assert headless.verdict(FORMAT_1 / "report.txt", afresh=False)[0] == "unchecked"
    assert headless.verdict(good, afresh=False)[0] == "passed"


def test_reports_in_a_zip_are_used_and_other_files_are_named(headless, tmp_path):
    more = {
        "mail/report.txt": (FORMAT_1 / "report.txt").read_bytes(),
        "mail/cut.txt": b"REPORT: cape, turn 2\n",
        "__MACOSX/cape/._log.jsonl": b"\0",
    }
    [outcome] = headless.check(zipped(tmp_path / "all.zip", files_of(EXPORT, "cape/") | more))
    assert "agrees with mail/report.txt" in outcome["verdict"]["checks"][0]["words"]
    assert outcome["leftOut"] == ["mail/cut.txt"]


def test_a_pasted_report_is_used_whether_it_comes_before_the_export_or_after(headless):
    report = (FORMAT_1 / "report.txt").read_text()
    headless.check(EXPORT)
    assert "agrees with Pasted text 1" in headless.verdict(report, afresh=False)[1]
    assert "checked against the game's export" in headless.verdict(report)[1]
    assert "agrees with Pasted text 1" in headless.verdict(EXPORT, afresh=False)[1]


def test_a_fresh_export_keeps_the_reports_only_of_its_own_game(headless):
    headless.check(EXPORT, FORMAT_1 / "report.txt")
    assert "agrees with report.txt" in headless.verdict(EXPORT, afresh=False)[1]
    kind, words = headless.verdict(FORMAT_1 / "table" / "export", afresh=False)
    assert (kind, "report.txt" in words) == ("passed", False)


def test_a_tournament_accuses_nobody_and_each_of_its_games_is_checked(headless, tmp_path):
    kind, words = headless.verdict(TOURNAMENT / "log.jsonl", TOURNAMENT / "checkpoint")
    assert (kind, "this is a tournament's export" in words) == ("unchecked", True)
    assert headless.verdict(TOURNAMENT)[0] == "unchecked"
    whole, *games = headless.check(zipped(tmp_path / "cup.zip", files_of(TOURNAMENT, "cup/")))
    assert "not a tournament's draws or standings" in whole["why"]
    assert [(game["about"], game["is"]) for game in games] == [
        (f"cup/games/{board}", "passed") for board in ("1.1", "1.2", "2.1", "2.2")
    ]


def test_a_missing_openings_file_is_asked_for_but_a_missing_opening_fails(headless, tmp_path):
    kind, words = headless.verdict(FINISHED / "log.jsonl", FINISHED / "checkpoint")
    assert (kind, "openings.jsonl" in words) == ("unchecked", True)
    assert headless.verdict(FINISHED / "openings.jsonl", afresh=False)[0] == "passed"
    short = tmp_path / "openings.jsonl"
    short.write_bytes((FINISHED / short.name).read_bytes().split(b"\n", 1)[1])
    kind, words = headless.verdict(short, afresh=False)
    assert (kind, "nothing opens its seal" in words) == ("failed", True)


@pytest.mark.parametrize("text", ["Dear all,\nI rolled a six.\n", '{"name": "cape"}\n', "\n\n"])
def test_text_with_no_proof_accuses_nobody(headless, text):
    kind, words = headless.verdict(text)
    assert (kind, "holds no proof" in words) == ("unchecked", True)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n\r\n", b" \n\t\n"])
def test_blank_lines_at_the_end_of_an_exports_files_are_no_fault(headless, tmp_path, ending):
    for path in shutil.copytree(FINISHED, tmp_path / "export").iterdir():
        path.write_bytes(path.read_bytes() + ending)
    assert headless.verdict(tmp_path / "export")[0] == "passed"
