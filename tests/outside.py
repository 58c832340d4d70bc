import os

import pytest


def needs(present, what):
    """Skip for want of something from outside, except in CI, where everything must run."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not here")
