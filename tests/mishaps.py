"""A kill or a full disk, at each step of writing files in turn. Each try is a forked process."""

import os
import signal
import traceback
from itertools import count

import pytest

STEPS = "fsync", "replace", "unlink"
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")


def forked(work):
    """Its exit status, or minus the signal that ended it."""
    if not (child := os.fork()):
        try:
            os._exit(work() or 0)
        except BaseException:
            traceback.print_exc()
        os._exit(99)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _before_step(number, mishap, names):
    steps = count()

    def troubled(real):
        def step(*arguments, **more):
            if next(steps) == number:
                mishap()
            return real(*arguments, **more)

        return step

    for name in names:
        setattr(os, name, troubled(getattr(os, name)))


def killed_at(step, work):
    """Returns False if the work ended before that step."""

    def doomed():
        _before_step(step, lambda: os.kill(os.getpid(), signal.SIGKILL), STEPS)
        work()

    status = forked(doomed)
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def limited(name, most, work):
    """Under a real limit of the system's, such as FSIZE on the size of any file."""

    def confined():
        import resource

        resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
        work()

    assert forked(confined) == 0
