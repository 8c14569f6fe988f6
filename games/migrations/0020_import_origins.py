from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_more_opening_rules"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="importedgame",
            name="origin",
            field=models.CharField(
                blank=True,
                help_text="Tells its file's game, read in another encoding.",
                max_length=64,
            ),
        ),
        migrations.AddIndex(
            model_name="importedgame",
            index=models.Index(fields=["owner", "origin"], name="imports_by_origin"),
        ),
    ]
