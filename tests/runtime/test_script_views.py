import pytest
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db


def test_a_visitors_request_needs_the_csrf_token_and_then_makes_a_guest():
    client = Client(enforce_csrf_checks=True, headers={"Accept": "application/json"})
    refused = client.post("/analysis/lines/", {"moves": "h8"})
    assert (refused.status_code, refused.json()["code"]) == (403, "csrf_failed")
    assert not User.objects.exists()
    client.get("/")
    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    question = client.post("/analysis/lines/", {"moves": "h8"}, headers=token).json()["question"]
    answer = client.get(f"/analysis/answers/{question}/")
    assert (answer.json()["replaced"], User.objects.get().kind) == (False, "guest")
    assert "no-store" in answer["Cache-Control"]


def test_a_refusal_is_a_400_whatever_the_api_would_call_it(client, settings):
    settings.GUESTS_ALLOWED = False
    refused = client.post("/analysis/win/", {"moves": "h8"})
    assert (refused.status_code, refused.json()["code"]) == (400, "login_required")
    assert client.get("/analysis/win/").status_code == 405
