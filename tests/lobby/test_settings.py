"""Whichever way settings come in, `TableSettings.check` refuses them."""

import pytest
from django.contrib.messages import get_messages
from django.test import Client

from tests.support.clients import Visitor
from tests.support.tables import person

BAD = {
    "bad_size": ({"size": 8}, {}),
    "renju_size": ({"rule": "renju", "size": 19}, {}),
    "renju_opening": ({"opening": "rif"}, {}),
    "no_centre": ({"opening": "pro", "size": 20}, {}),
    "bad_clock": ({"clock": {"initial": 60, "increment": 181}}, {"minutes": 1, "increment": 181}),
}


@pytest.mark.django_db
def test_rest_sockets_and_forms_give_the_same_refusal(server):
    ann, bob, page = Visitor(server).register(), Visitor(server).register(), Client()
    lobby = ann.socket("/ws/lobby/")
    page.force_login(person())
    for code, (settings, as_fields) in BAD.items():
        refusal = ann.post("tables/", settings).json()
        assert refusal["code"] == code
        for kind in ("seek", "challenge"):
            lobby.send(kind, to=bob.name, **settings)
            assert lobby.expect("error") == {"type": "error", **refusal}
        for path in ("/play/computer/", "/play/one-screen/"):
            request = page.post(path, as_fields or settings).wsgi_request
            assert str(list(get_messages(request))[-1]) == refusal["message"]
