"""All that a release promises to keep, as a list of lines.

    python -m tools.promised > tests/fixtures/promised/VERSION.txt

Add that file at each release, and change none that is there: tests/test_promised.py holds every
later pbem to them all. Each line is one thing that a program may rely on, so a later release may
add lines and drop none. It is the other way round for a line that says "X requires Y": that one
may be dropped, and none may be added for an X that was promised.
"""

from collections.abc import Set

REQUIRES = " requires "


def broken(promised: Set[str], kept: Set[str]) -> list[str]:
    gone = {line for line in promised - kept if REQUIRES not in line}
    new = (line.partition(REQUIRES) for line in kept - promised)
    demands = {f"{who} newly requires {what}" for who, _, what in new if who in promised}
    return sorted({f"{line} is gone" for line in gone} | demands)
