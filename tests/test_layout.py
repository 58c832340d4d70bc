"""The tests' own order: their folders follow the package, and they share only helpers."""

import ast
from pathlib import Path

TESTS = Path(__file__).parent
PACKAGE = TESTS.parent / "pbem"


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_nothing_imports_a_test():
    found = [
        f"{path.relative_to(TESTS)} imports {name}"
        for path in TESTS.rglob("*.py")
        for name in imports(path)
        if any(part.startswith("test_") for part in name.split("."))
    ]
    assert found == [], "Move what they share to a helper module, or to a conftest.py."


def test_each_folder_of_tests_is_named_for_a_part_of_the_package():
    folders = {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}
    parts = {path.relative_to(PACKAGE).with_suffix("") for path in PACKAGE.rglob("*")}
    assert folders - parts == {Path()}
