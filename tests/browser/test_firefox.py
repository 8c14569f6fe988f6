import pytest

from tests.browser.firefox import Window, launched
from tests.support.clients import PASSWORD, Visitor, unique_name
from tests.support.programs import free_port
from tests.support.server import Server

# Firefox 115, the oldest that the site is for, has no `ariaDisabled` and the like.
WITHOUT_ARIA_PROPERTIES = """() => {
    for (const name of Object.getOwnPropertyNames(Element.prototype))
        if (/^(aria[A-Z]|role$)/.test(name)) delete Element.prototype[name];
}"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launched(tmp_path_factory.mktemp("firefox")) as running:
        yield running
        assert running.problems == []


@pytest.fixture(scope="module")
def site(tmp_path_factory, engine):
    with Server(tmp_path_factory.mktemp("site"), port=free_port()) as running:
        yield running


@pytest.fixture(scope="module")
def players(firefox, site):
    """Two people who have registered, sat down and begun a game."""
    table = Visitor(site).register().make_table(clock={"initial": 600})
    people = [Window(firefox, site), Window(firefox, site, WITHOUT_ARIA_PROPERTIES)]
    for person, colour in zip(people, ("black", "white"), strict=True):
        person.open("/accounts/register/")
        person.type("[name=username]", unique_name())
        person.type("[name=password1]", PASSWORD)
        person.type("[name=password2]", PASSWORD)
        person.press("Create my account")
        person.sees(".account-menu")
        person.open(f"/tables/{table}/")
        person.press(None, f"[aria-label='Sit as {colour}']")
        person.press("Start", "#prompt-buttons button")
    return people


def test_a_game_with_a_takeback_goes_on_after_a_restart_to_its_end(players, site):
    ann, bob = players
    assert ann.run("() => document.querySelector('#old-browser').hidden")
    for person, point in ((ann, "h8"), (bob, "a1"), (ann, "i8"), (bob, "o15")):
        person.play(point)
    bob.press(None, "#ask-undo")
    ann.press("Accept", "#prompt-buttons button")
    bob.play("a2")
    ann.press(None, "#ask-draw")
    bob.press("Decline", "#prompt-buttons button")
    ann.sees("#prompt-text", "Your turn")

    site.kill()
    ann.sees("#prompt-text", "Reconnecting")
    site.start()
    ann.sees("#prompt-text", "Your turn")
    for person, point in ((ann, "j8"), (bob, "a3"), (ann, "k8"), (bob, "c1"), (ann, "l8")):
        person.play(point)
    for person in players:
        person.sees("#prompt-text", " won")


def test_in_a_call_each_dot_lights(players):
    ann, bob = players
    ann.press("Call")
    bob.press("Answer")
    for person in players:
        person.sees("#voice-theirs.speaking")
        person.sees("#voice-mine.speaking")
    ann.press("Hang up")
    bob.sees("#voice-status", "The call ended")
