import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import find_chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium():
    return find_chromium() or pytest.skip("needs Chromium or Chrome on the PATH, or in CHROMIUM")


@pytest.fixture
def browser(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()
