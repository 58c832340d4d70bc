from pathlib import Path

from pbem.rules.trial import read_trials

FILES = sorted(Path(__file__).parent.glob("*.toml"))


def our_trials():
    return [trial for path in FILES for trial in read_trials(path.read_text(encoding="utf-8"))]
