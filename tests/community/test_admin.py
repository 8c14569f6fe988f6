from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from accounts.models import Avatar, User
from games.models import ImportedMove, JobInput, MoveTally
from games.play.chat import commands as chat
from tests.support.tables import BLACK_WINS, Sitting


def test_every_model_opens_in_the_admin(client, db):
    table = Sitting()
    chat.say(table.ann, table.id, "hello")
    table.offer(table.ann, "draw")
    table.play(BLACK_WINS)
    client.force_login(User.objects.create_superuser("operator"))
    models = [m for app in ("accounts", "games") for m in apps.get_app_config(app).get_models()]
    # Pictures are managed from their user's row, and a job's input from the job's. The explorer's
    # rows are an index of the games.
    for model in set(models) - {Avatar, JobInput, ImportedMove, MoveTally}:
        assert admin.site.is_registered(model), model
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert client.get(reverse(f"{name}_changelist"), {"q": "p"}).status_code == 200
        if row := model.objects.first():
            assert client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200
    assert client.get(reverse("admin:accounts_user_add")).status_code == 200


def test_the_menu_leaves_out_the_sites_own_bookkeeping(client, db):
    client.force_login(User.objects.create_superuser("operator"))
    menu = client.get(reverse("admin:index")).context["app_list"]
    assert {model["object_name"] for app in menu for model in app["models"]} == {
        *("SiteSettings", "InvitationCode", "User", "Group", "Pupil", "Token", "Block", "Report"),
        *("ChatMessage", "Table", "Game", "Rating", "Tournament", "Study", "ImportedGame"),
        *("Puzzle", "Job"),
    }
