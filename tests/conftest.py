import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of published cases and real files, which are not ours to ship."""
    if "ELOCALC_SHARED" not in os.environ:
        pytest.skip("ELOCALC_SHARED is not set")
    return Path(os.environ["ELOCALC_SHARED"])


@pytest.fixture(scope="session")
def browser():
    """The chromium on the path, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
