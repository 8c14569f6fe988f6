import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import Person
from tests.support.programs import require


@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("GOMOKU_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    path = require(*names, "chromium")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        # The fake microphone beeps. A page may use it only if its context has the permission.
        voice = ["--use-fake-device-for-media-stream", "--allow-loopback-in-peer-connection"]
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic", *voice])
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, server):
    """Opens a browser of one's own. A script error or a policy violation fails the test."""
    people = []

    def open_browser(site=server, **options):
        people.append(Person(browser, site, **options))
        return people[-1]

    yield open_browser
    for person in people:
        person.page.context.close()
    assert [problem for person in people for problem in person.problems] == []
