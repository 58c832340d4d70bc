import importlib
from pathlib import Path

import pytest

from pbem.rules import registry


@pytest.fixture
def example(tmp_path, monkeypatch):
    """The worked example of a ruleset, installed through an entry point."""
    (package := tmp_path / "site" / "nearest-1.dist-info").mkdir(parents=True)
    (package / "METADATA").write_text("Name: nearest\nVersion: 1\n")
    (package / "entry_points.txt").write_text(
        "[pbem.rulesets]\nnearest = nearest:Nearest\nbad = no:One\n"
    )
    for folder in package.parent, Path(__file__).parents[2] / "docs" / "examples":
        monkeypatch.syspath_prepend(folder)
    registry._installed.cache_clear()
    yield importlib.import_module("nearest")
    registry._installed.cache_clear()
