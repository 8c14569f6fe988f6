import pytest
from django.template import Context, Engine, engines
from django.utils import translation

PAGE = """{% load i18n static %}{% translate "Log in" %} {% url 'table' 'abc' %}
{% translate "The computer's ladder" %} {% translate word %} {% url 'table' word %}
{% static 'icon.svg' %} {% static word %} {% translate "Play"|add:word %}
{% url 'lobby' as home %}{{ home }} {% translate "Learn" as learn %}{{ learn }}
{% for n in numbers %}{% if n %}{% translate "Play" %}{% else %}{{ word }}{% endif %}{% endfor %}"""


def engine_with(loader):
    pages = ("django.template.loaders.locmem.Loader", {"page": PAGE})
    return Engine(loaders=[(loader, [pages])], libraries=engines["django"].engine.libraries)


@pytest.fixture
def ours():
    return engine_with("gomoku_site.template_loader.Loader").get_template("page")


def test_a_page_is_drawn_as_django_draws_it_whatever_was_drawn_before(ours):
    stock, seen = engine_with("django.template.loaders.cached.Loader").get_template("page"), set()
    for language in ("en", "zh-hans", "en"):
        for word, numbers in (("Games", [0, 1]), ("Puzzles", [])):
            values = {"word": word, "numbers": numbers}
            with translation.override(language):
                seen.add(drawn := ours.render(Context(values)))
                assert drawn == stock.render(Context(values))
    assert len(seen) == 4


def test_a_fixed_route_is_looked_up_only_once(ours, monkeypatch):
    ours.render(Context({"word": "a"}))
    monkeypatch.setattr("django.urls.reverse", lambda *arguments, **options: "anew")
    assert "/tables/abc/" in (drawn := ours.render(Context({"word": "a"})))
    assert "anew" in drawn
