"""Studies: chapters, each a tree of moves that is stored a node to a row."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models.labels import COLOURS, RULES
from games.models.terms import new_id

MAX_STUDY_NAME_LENGTH = 80


class Study(models.Model):
    """Its row is the lock for its members, chapters and nodes."""

    class Visibility(models.TextChoices):
        PRIVATE = "private"
        LINK = "link"
        PUBLIC = "public"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="studies")
    name = models.CharField(max_length=MAX_STUDY_NAME_LENGTH)
    visibility = models.CharField(max_length=8, choices=Visibility, default="private")
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    presenter = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    presented_chapter = models.CharField(max_length=12, blank=True)
    presented_node = models.PositiveIntegerField(default=0)
    presented_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["-changed_at"], condition=Q(visibility="public"), name="public_studies"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/studies/{self.id}/"


class StudyMember(models.Model):
    """Someone with whom a study is shared by name."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    may_edit = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_study_member")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Chapter(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    study = models.ForeignKey(
        Study,
        models.SET_NULL,
        null=True,
        related_name="chapters",
        help_text="None once it is deleted, while its nodes are cleared a few at a time.",
    )
    number = models.PositiveIntegerField(help_text="Its place in the study.")
    name = models.CharField(max_length=MAX_STUDY_NAME_LENGTH, blank=True)
    rule = models.CharField(max_length=12, choices=RULES, blank=True, help_text="If it is stated.")
    size = models.PositiveSmallIntegerField()
    setup = models.JSONField(default=dict, blank=True, help_text="The colour on each point.")
    turn = models.CharField(max_length=5, choices=COLOURS)
    details = models.JSONField(default=dict, blank=True, help_text="The rest that its file had.")
    start = models.PositiveIntegerField(default=0, help_text="The node at which it opens.")
    is_exercise = models.BooleanField(default=False)
    node_count = models.PositiveIntegerField(default=0, help_text="With deleted ones still kept.")
    next_node = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    filled_by = models.CharField(
        max_length=12, blank=True, help_text="The job that is still storing it. Nobody sees it yet."
    )

    def __str__(self) -> str:
        return self.name


class StudyNode(models.Model):
    """A position in a chapter, with the move that led to it. The root is number 0."""

    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="nodes", db_index=False)
    number = models.PositiveIntegerField()
    parent = models.PositiveIntegerField(null=True, blank=True)
    move = models.CharField(max_length=4, blank=True)
    rank = models.IntegerField(default=0, help_text="The lowest among siblings is the main line.")
    position = models.BigIntegerField(help_text="The same in any order and orientation.")
    comment = models.TextField(blank=True)
    marks = models.TextField(blank=True, help_text="JSON: its title, labels and marks, if any.")
    accepted = models.BooleanField(default=False, help_text="Right too, in an exercise.")
    removed_at = models.DateTimeField(
        null=True, blank=True, help_text="With all that follows. For a day it can be undone."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chapter", "number"], name="node_numbers")]
        indexes = [
            models.Index(fields=["chapter", "parent"], name="node_children"),
            models.Index(fields=["chapter", "position"], name="node_twins"),
            models.Index(
                fields=["removed_at"], condition=Q(removed_at__isnull=False), name="removed_nodes"
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"


class ChapterAttempt(models.Model):
    """How someone has got on with an exercise."""

    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    slips = models.PositiveIntegerField(default=0, help_text="Until it was first solved.")
    solved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["chapter", "user"], name="one_try_a_chapter")
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"
