import contextlib
import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import PATIENCE_MS, Person
from tests.support.programs import require


@pytest.fixture(scope="package")
def launch():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:

        @contextlib.contextmanager
        def launched(*preferred, args=()):
            named = [name for name in [os.environ.get("GOMOKU_TEST_BROWSER")] if name]
            path = require(*named, *preferred, "chromium-browser", "google-chrome", "chromium")
            chromium = playwright.chromium.launch(
                executable_path=path, args=["--disable-quic", *args]
            )
            with contextlib.closing(chromium):
                yield chromium

        yield launched


@pytest.fixture(scope="package")
def browser(launch):
    """The shell draws pages as the whole browser does, for half the processor time."""
    with launch("chromium-headless-shell", "chromium") as chromium:
        yield chromium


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
