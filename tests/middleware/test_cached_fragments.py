import re

import pytest
from django.core.cache import cache
from django.middleware.csrf import _unmask_cipher_token
from django.test import Client

from tests.support.tables import BLACK_WINS, Sitting


def page_of(client, path):
    """A token is masked anew for each page, so the secret behind it takes its place."""
    token = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')
    return token.sub(lambda found: _unmask_cipher_token(found[0]), client.get(path).text)


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["/", "/tables/{table}/", "/players/{name}/"])
def test_a_page_holds_nothing_from_whoever_opened_it_first(page, wait):
    sitting, first, second = Sitting().play(BLACK_WINS), Client(), Client()
    path = page.format(table=sitting.id, name=sitting.ann.username)
    first.force_login(sitting.ann)
    second.force_login(sitting.bob)
    first.get(path, headers={"Accept-Language": "zh-hans"})
    first.get(path)
    after_another = page_of(second, path)
    cache.clear()
    assert after_another == page_of(second, path)
