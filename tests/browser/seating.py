"""Puts one browser in a game, against an opponent who needs none."""

from playwright.sync_api import expect

from tests.support.clients import Duel


def log_in(person, visitor, server):
    cookie = {"name": "sessionid", "value": visitor.http.cookies["sessionid"], "url": server.url}
    person.page.context.add_cookies([cookie])
    person.name = visitor.name
    return person


def join_as_black(person, server, moves="h8 a1", **settings):
    duel = Duel(server, **settings)
    duel.play(moves)
    log_in(person, duel.people[0], server).page.goto(f"/tables/{duel.table}/")
    expect(person.page.locator("#board .playable")).to_be_visible()
    return duel
