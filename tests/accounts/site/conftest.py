import pytest
from django.test import Client

from accounts.models import User


@pytest.fixture
def operator(db):
    client = Client()
    client.force_login(User.objects.create_superuser("operator"))
    return client
