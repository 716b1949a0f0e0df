"""Headless Chromium, for the report's picture and for its tests."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH, or else Playwright's own (`playwright install chromium`)."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    with (
        sync_playwright() as playwright,
        closing(
            playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        ) as browser,
    ):
        yield browser
