"""A study, changed through the routes that its page uses."""

from django.test import Client

from games.learning.studies.commands import chapters, sharing
from games.models import Chapter
from games.records.tree import Tree
from games.rules import Rule
from tests.support.tables import person


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


class Desk:
    """One person with one chapter of a study open."""

    def __init__(self, user, study_id, chapter_id):
        self.user, self.study, self.chapter = user, study_id, chapter_id
        self.client, self.page = client_of(user), f"/studies/{study_id}/"

    @classmethod
    def new(cls, tree=None, owner=None):
        owner = owner or person()
        study = chapters.create_study(owner, "Openings")
        tree = tree or Tree(rule=Rule.RENJU)
        return cls(owner, study.id, chapters.add_chapter(owner, study.id, tree).id)

    @property
    def stored(self):
        return Chapter.objects.get(pk=self.chapter)

    def seen_by(self, user):
        return Desk(user, self.study, self.chapter)

    def shared(self, may_edit=False, name=None):
        user = person(name)
        sharing.share(self.user, self.study, [user], may_edit)
        return self.seen_by(user)

    def view(self, node=0):
        return self.client.get(f"{self.page}chapters/{self.chapter}/{node}/").json()

    def send(self, node, action, **fields):
        address = f"{self.page}chapters/{self.chapter}/{node}/"
        return self.client.post(address, {"action": action, **fields}).json()

    def add(self, line, node=0):
        for point in line.split():
            node = self.send(node, "add", point=point)["view"]["node"]
        return node

    def main_line(self):
        return " ".join(step["move"] for step in self.view()["line"])

    def attempt(self, line, move):
        address = f"{self.page}chapters/{self.chapter}/try/"
        return self.client.post(address, {"line": line, "move": move}).json()

    def export(self, extension):
        return self.client.get(f"{self.page}export.{extension}").content
