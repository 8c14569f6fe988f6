import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, seat_and_start
from tests.support.programs import eventually, free_port
from tests.support.server import Server
from tests.support.services import coturn

# Keeps what the page makes, so that a test can read its statistics.
WATCH = """
  window.made = {peers: [], tracks: []};
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...given) { super(...given); made.peers.push(this); }
  };
  const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
  if (open) navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await open(wanted);
    made.tracks.push(...stream.getTracks());
    return stream;
  };
"""


@pytest.fixture(scope="module")
def browser(launch):
    """The shell has no microphone. This one's beeps, for a page that has the permission."""
    voice = ["--use-fake-device-for-media-stream", "--allow-loopback-in-peer-connection"]
    with launch("chromium", args=voice) as chromium:
        yield chromium


def seated_pair(visit, *site, **callee):
    people = [visit(*site, permissions=["microphone"], **options) for options in ({}, callee)]
    for person in people:
        person.page.add_init_script(WATCH)
        person.with_account()
    seat_and_start(*people, clock={"initial": 600})
    return people


def status(person):
    return expect(person.page.locator("#voice-status"))


def reports(person, kind):
    stats = person.page.evaluate("async () => [...(await made.peers.at(-1).getStats()).values()]")
    return [report for report in stats if report["type"] == kind]


def hears(person):
    def energy():
        return sum(report.get("totalAudioEnergy", 0) for report in reports(person, "inbound-rtp"))

    status(person).to_have_text("Connected")
    before = energy()
    eventually(lambda: energy() > before + 0.001, "sound to arrive")


def microphone_is_off(person):
    return person.page.evaluate("made.tracks.every((track) => track.readyState === 'ended')")


def layout(person):
    person.page.evaluate("scrollTo(0, 0)")
    return [person.page.locator(part).bounding_box() for part in ("#board", "#voice", "#resign")]


def test_a_call_carries_sound_both_ways_through_a_rematch_until_a_tab_goes(visit):
    ann, bob = seated_pair(visit, **PHONE, color_scheme="dark")
    before = layout(ann), layout(bob)
    ann.press("Call")
    status(ann).to_have_text("Ringing…")
    expect(bob.page.get_by_role("status").filter(has_text=ann.name)).to_be_in_viewport(ratio=1)
    expect(bob.button("Answer")).to_be_in_viewport(ratio=1)
    bob.photograph("voice-incoming")
    assert [person.page.evaluate("made.peers.length") for person in (ann, bob)] == [0, 0]
    bob.press("Answer")
    for person in (ann, bob):
        hears(person)
        person.page.wait_for_function("() => document.querySelector('#voice-theirs.speaking')")
    assert (layout(ann), layout(bob)) == before

    bob.press("Mute")
    expect(ann.page.get_by_role("img", name=f"{bob.name}: microphone off")).to_be_visible()
    assert bob.page.evaluate("made.tracks.map((track) => track.enabled)") == [False]
    ann.photograph("voice-connected")
    bob.photograph("voice-muted")
    bob.press("Unmute")

    ann.press("Abort")
    for person in (ann, bob):
        person.page.locator("#prompt-buttons .primary").click()
    expect(ann.button("Abort")).to_be_enabled()
    hears(ann)

    bob.page.goto("/games/")
    status(ann).to_contain_text("The call ended")
    assert microphone_is_off(ann)


def test_a_call_goes_through_coturn_and_outlives_a_restart_of_the_server(visit, tmp_path):
    with coturn("a-test-secret") as url:
        relay = {"GOMOKU_TURN_URLS": url, "GOMOKU_TURN_SECRET": "a-test-secret"}
        with Server(tmp_path, port=free_port(), GOMOKU_VOICE_DIRECT="off", **relay) as site:
            ann, bob = seated_pair(visit, site)
            ann.press("Call")
            bob.press("Answer")
            for person in (ann, bob):
                hears(person)
                assert {c["candidateType"] for c in reports(person, "local-candidate")} == {"relay"}
            site.kill()
            hears(ann)
            bob.press("Mute")
            site.start()
            expect(ann.page.locator("#voice-theirs.muted")).to_be_visible()
            hears(bob)
            ann.press("Hang up")
            status(bob).to_have_text("The call ended.")
            assert microphone_is_off(ann)
            assert microphone_is_off(bob)


def test_one_tab_takes_a_call_and_a_lost_route_is_shown(visit):
    ann, bob = seated_pair(visit)
    ann.press("Call")
    bob.press("Decline")
    status(ann).to_have_text("The call was declined.")
    assert microphone_is_off(ann)

    ann.press("Call")
    second_tab = bob.page.context.new_page()
    second_tab.goto(bob.page.url)
    expect(second_tab.locator("#voice-status")).to_have_text(f"{ann.name} is calling you.")
    bob.page.evaluate("RTCPeerConnection.prototype.setRemoteDescription = async () => {}; 0")
    bob.press("Answer")
    expect(second_tab.locator("#voice-status")).to_have_text("The call is in another tab.")
    status(ann).to_have_text("Connecting…")
    ann.page.evaluate(
        "() => { const later = performance.now() + 31e3; performance.now = () => later }"
    )
    for person in (ann, bob):
        status(person).to_contain_text("no route")
        assert microphone_is_off(person)
    ann.photograph("voice-failed")


def test_without_a_microphone_the_page_says_what_to_do(visit):
    ann, bob = seated_pair(visit, **PHONE)
    bob.page.context.clear_permissions()
    bob.page.context.grant_permissions([])
    ann.press("Call")
    bob.press("Answer")
    expect(bob.page.get_by_role("dialog")).to_contain_text("Allow it for this site")
    status(ann).to_contain_text("no microphone")
    bob.press("Close")

    # Loopback always counts as secure, so this stands in for http on a LAN address.
    bob.page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false}); 0")
    bob.press("Call")
    expect(bob.page.get_by_role("dialog")).to_contain_text("gomoku serve --lan --tls")
    bob.photograph("voice-plain-http")
