import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from games.play.voice.queries import rtc_configuration
from gomoku_site import environment


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GOMOKU_STUN_URLS", "stun://example.org"),
        ("GOMOKU_STUN_URLS", "stun:example.org:99999"),
        ("GOMOKU_TURN_URLS", "stun:example.org"),
        ("GOMOKU_TURN_URLS", "turn:example.org"),
        ("GOMOKU_TURN_SECRET", "secret"),
        ("GOMOKU_VOICE_DIRECT", "off"),
    ],
)
def test_a_bad_or_lone_setting_is_named_at_start_up(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        environment.voice()


def test_browsers_get_an_hour_of_credentials_and_never_the_secret(monkeypatch, settings, wait):
    monkeypatch.setenv("GOMOKU_STUN_URLS", "stun:[::1]:3478")
    monkeypatch.setenv("GOMOKU_TURN_URLS", "turn:localhost, turns:localhost:443?transport=tcp")
    monkeypatch.setenv("GOMOKU_TURN_SECRET", "hush-hush")
    settings.STUN_URLS, settings.TURN_URLS, settings.TURN_SECRET, _ = environment.voice()
    stun, turn = rtc_configuration(7)["iceServers"]
    assert stun == {"urls": ["stun:[::1]:3478"]}
    assert turn["urls"] == ["turn:localhost", "turns:localhost:443?transport=tcp"]
    assert turn["username"] == f"{int(timezone.now().timestamp()) + 3600}:7"
    assert "hush-hush" not in str(turn)
