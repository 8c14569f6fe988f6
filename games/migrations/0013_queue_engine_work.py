"""Reviews and questions had a queue of their own. What was waiting in it becomes jobs."""

from typing import Any

from django.db import migrations

_QUESTION, _REVIEW, _PUZZLES_ONLY = 0, 1, 2


def add_jobs(apps: Any, schema_editor: Any) -> None:
    job, review, question = (apps.get_model("games", m) for m in ("Job", "Review", "Analysis"))
    waiting = [
        ("question", _QUESTION, question.objects.exclude(due_at=None)),
        ("review", _REVIEW, review.objects.exclude(due_at=None)),
        # These are done, but their missed wins were never kept.
        ("review", _PUZZLES_ONLY, review.objects.filter(due_at=None).exclude(imported=None)),
    ]
    job.objects.bulk_create(
        (
            job(
                kind="engine",
                key=f"{name}:{key}",
                arguments={name: str(key)},
                priority=priority,
                due_at=asked_at,
            )
            for name, priority, rows in waiting
            for key, asked_at in rows.values_list("pk", "asked_at")
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0012_arrivals_and_refs")]

    operations = [migrations.RunPython(add_jobs, migrations.RunPython.noop)]
