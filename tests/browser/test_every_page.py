"""One tour, for it is slow to set up. Each stop is checked both ways up and in both themes."""

import os
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import pytest
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from games.runtime.rest.script_views import ScriptView
from tests.browser.person import PHONE, SIDEWAYS, UPRIGHT
from tests.browser.tour import tour
from tests.support.server import CHECKOUT

AXE = CHECKOUT / ".ci/node_modules/axe-core/axe.min.js"
# What must be on the first screen, by the beginning of a stop's name.
TOGETHER = {
    "table-": "#board, .player, .clock, .prompt, .prompt p, #prompt-buttons > *, #invitation",
    "table-tournament": "#event-bar",
    "learning-": "#board, .stepper, #why, #comment, #engine-status, .task, #verdict",
    "table-called": ".voice-row",
    "embed-": "#board, .seat, .stepper, #verdict, .button-row, #full-page",
    "menu-": "details[open] .card",
    "challenged": "#tray button",
}
# Routes that give data, a file or a redirect. Any other route must be in the tour.
NOT_PAGES = {
    *("manifest", "javascript-catalog", "healthz", "avatar", "table_qr", "set_language"),
    *("site_logo", "site_accent"),
    *("diagram", "diagram_png", "diagram_gif"),
    *("guest", "logout", "revoke_token", "play_computer", "play_one_screen", "play_from"),
    *("next_puzzle", "next_game", "vacation", "follow", "unfollow"),
    *("export_study", "leave_study"),
    *("imported_game_terms", "delete_imported_game", "delete_imported_games"),
    *("cancel_import", "close_table"),
    *("block", "unblock", "download_data"),
    *("export_game", "export_library", "export_games", "export_imports"),
    *("tournament_qr", "export_tournament", "act_in_tournament", "allow_teacher"),
    # It answers with the slips, as making a class does.
    "reset_pupils",
}
# Django and Swagger UI draw the pages under these.
NOT_OURS = ("admin/", "api/v1/")

_CUT_OFF = """selector => [...document.querySelectorAll(selector)].filter(node => {
    const box = node.getBoundingClientRect();
    const frame = node.closest(".prompt")?.getBoundingClientRect() ?? box;
    return box.height && (box.left < 0 || box.right > innerWidth
        || box.top < Math.max(0, frame.top) || box.bottom > Math.min(innerHeight, frame.bottom));
}).map(node => node.id || node.className)"""
_TOO_WIDE = """width => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .some(node => node.scrollWidth > Math.min(width, node.clientWidth))"""
_SERIOUS = """async options => (await axe.run({resultTypes: ["violations"], ...options}))
    .violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map(n => `${id} ${n.target} ${n.failureSummary}`))"""


def route_names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            if not issubclass(getattr(pattern.callback, "cls", object), ScriptView):
                yield pattern.name or pattern.callback.__name__
        elif str(pattern.pattern) not in NOT_OURS:
            yield from route_names(pattern.url_patterns)


def layout_faults(name, page):
    page.evaluate("scrollTo(0, 0)")
    if page.evaluate(_TOO_WIDE, page.viewport_size["width"]):
        yield "scrolls sideways"
    for beginning, selector in TOGETHER.items():
        if name.startswith(beginning):
            yield from (f"{part} is cut off" for part in page.evaluate(_CUT_OFF, selector))


def axe_faults(page, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(_SERIOUS, options)


@pytest.fixture(scope="module")
def findings():
    return {}


@pytest.fixture
def toured(findings, visit, server):
    if findings:
        return findings
    layout, axe, routes = [], [], set()
    for name, person in tour(visit, server, **PHONE):
        page = person.page
        with suppress(Resolver404):
            match = resolve(unquote(urlsplit(page.url).path))
            routes.add(match.url_name or match.func.__name__)
        # A theme changes only colours, so one of the two runs of axe looks at nothing else.
        for size, theme, options in (
            (SIDEWAYS, "dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
            (UPRIGHT, "light", {}),
        ):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            layout += [f"{name} at {size}: {fault}" for fault in layout_faults(name, page)]
            person.photograph(f"{name}-{theme}")
            if AXE.exists():
                axe += [f"{name}, {theme}: {fault}" for fault in axe_faults(page, **options)]
    findings.update(layout=layout, axe=axe, routes=routes)
    return findings


def test_every_page_fits_a_phone_both_ways_up(toured):
    assert not toured["layout"], "\n".join(toured["layout"])


def test_axe_finds_nothing_serious_in_either_theme(toured):
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("axe-core is not installed: run `npm ci --prefix .ci`")
    assert not toured["axe"], "\n".join(toured["axe"])


def test_the_tour_visits_every_routed_page(toured):
    assert set(route_names(get_resolver().url_patterns)) - NOT_PAGES == toured["routes"]
