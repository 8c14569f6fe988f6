from typing import Any

from django.db import migrations

from accounts.lookalikes import skeleton


def store_skeletons(apps: Any, schema_editor: Any) -> None:
    """Every name stays. Of those that look alike, the oldest holds the constraint."""
    model = apps.get_model("accounts", "User")
    users, seen = list(model.objects.only("username").order_by("pk")), set()
    for user in users:
        user.skeleton = skeleton(user.username)
        user.has_older_twin = user.skeleton in seen
        seen.add(user.skeleton)
    model.objects.bulk_update(users, ["skeleton", "has_older_twin"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_lookalikes_and_submissions")]

    operations = [migrations.RunPython(store_skeletons, migrations.RunPython.noop)]
