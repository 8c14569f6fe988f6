"""Changing the site's settings: directly, or through the admin's form as a browser would."""

from html.parser import HTMLParser

from accounts.site import models

SETTINGS = "/admin/accounts/sitesettings/"


def choose(**settings):
    models.SiteSettings.objects.update_or_create(pk=1, defaults=settings)
    models.refresh()


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent, self._select, self._textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = None if "disabled" in given else given.get("name")
        if tag == "textarea":
            self._textarea, self.sent[name] = name, ""
        elif tag == "select":
            self._select = name
        elif tag == "option" and "selected" in given and self._select:
            self.sent[self._select] = given["value"]
        elif tag == "input" and name and (given["type"] != "checkbox" or "checked" in given):
            self.sent[name] = given.get("value", "on" if given["type"] == "checkbox" else "")

    def handle_data(self, text):
        if self._textarea:
            self.sent[self._textarea], self._textarea = text.removeprefix("\n"), None


def filled_in(page, **changes):
    """What the page's form would send after these changes. False unticks a box."""
    fields = _Fields()
    fields.feed(page.text)
    return {name: value for name, value in (fields.sent | changes).items() if value is not False}
