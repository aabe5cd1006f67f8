"""Outside programs that tests use as real peers."""

import os
import shutil
from pathlib import Path

import pytest

_SEARCHED = (os.environ["PATH"], "/usr/sbin", str(Path(__file__).parents[1] / ".venv/tools/bin"))


def require(program):
    """The program's path. Without it the test is skipped, or fails in CI."""
    path = shutil.which(program, path=os.pathsep.join(_SEARCHED))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path
