"""Makes the reading of a mail fail as its text says, in any process that imports this."""

import os
import re
import sys
import time
from pathlib import Path

from pbem.mail import parts
from pbem.postroom import answering, receiving


def _act_on(raw, step):
    if (asked := re.search(rb"poison: (\w+) in " + step, raw)) is None:
        return
    with Path("doses").open("a") as doses:
        doses.write("|")
    match asked[1]:
        case b"fault":
            raise KeyError("a fault")
        case b"death":
            os._exit(9)
        case b"pattern":  # It never lets go of Python's lock.
            re.match(r"(a+)+$", "a" * 100 + "b")
        case b"loop":
            while True:
                try:
                    time.gmtime(0)
                except Exception:
                    continue


def poison(patch):
    give = answering.Answer.give
    patch(receiving, "all_text", lambda raw: _act_on(raw, b"look") or parts.all_text(raw))
    patch(answering.Answer, "give", lambda self: _act_on(self.raw, b"answer") or give(self))


def in_each_new_process(folder, monkeypatch):
    (folder / "site").mkdir()
    (folder / "site" / "sitecustomize.py").write_text(
        f"from {__name__} import poison\npoison(setattr)\n"
    )
    monkeypatch.syspath_prepend(folder / "site")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([*sys.path, str(Path(__file__).parents[2])]))
