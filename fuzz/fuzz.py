"""Fuzz one of pbem's parsers. Anything but a refusal is a fault.

    pip install -e ".[fuzz]"
    python fuzz/fuzz.py orders -max_total_time=60

Keep whatever it finds as a case in tests/test_fuzz.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pbem"]):
    from targets import TARGETS, seeds

if __name__ == "__main__":
    name = sys.argv.pop(1) if sys.argv[1:] else ""
    if name not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}")
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds(name)):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], TARGETS[name])
        atheris.Fuzz()
