import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk through every library that was imported.


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test for want of a program, except under .ci/run, which installs them all."""
    return pytest.fail if os.environ.get("HANOI_EDU_NO_SKIPS") else pytest.skip
