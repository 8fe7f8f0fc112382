import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def short_collections():
    """Spare the garbage collector the libraries, and the views that earlier files left behind."""
    gc.freeze()


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test for want of a program, except under .ci/run, which installs them all."""
    return pytest.fail if os.environ.get("HANOI_EDU_NO_SKIPS") else pytest.skip
