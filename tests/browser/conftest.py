import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Lab, find_chromium, serve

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


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def lab(server, browser):
    return Lab(browser.new_page(viewport={"width": 1366, "height": 768}), server)
