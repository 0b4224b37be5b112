"""Imports that the admin carries out a step at a time, and the rights that curators were given."""

from django.contrib.auth.models import Group, Permission
from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.importing import Fate
from games.models import Game


class ImportJob(models.Model):
    """An uploaded file, and how far its import has come."""

    class Stage(models.TextChoices):
        PREVIEW = "preview", "Not started"
        RUNNING = "running", "Under way"
        DONE = "done"

    name = models.CharField("file", max_length=255)
    uploader = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField("uploaded", default=timezone.now)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREVIEW)
    status = models.CharField(max_length=10, choices=Game.Status, default=Game.Status.PUBLISHED)
    # The cursor: the part being read, and how many of its entries are dealt with.
    bookmark = models.TextField(blank=True)
    taken = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    guessing = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "import"

    def __str__(self) -> str:
        return self.name


class ImportText(models.Model):
    """A job's file, until it is done. Apart, so that a step does not write megabytes again."""

    job = models.OneToOneField(ImportJob, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"text of import {self.job_id}"


class ImportRemark(models.Model):
    """A line of a job's report."""

    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="remarks")
    line = models.PositiveIntegerField()
    fate = models.CharField(max_length=10, choices=Fate)
    remark = models.TextField()

    def __str__(self) -> str:
        return f"Line {self.line}: {self.remark}"


class ImportedGame(models.Model):
    """A game that a job's file held. The ids follow the order of the file."""

    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="games", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    line = models.PositiveIntegerField()
    is_new = models.BooleanField(help_text="Whether this job added it to the site.")

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["job", "game"], name="imported_once"),)

    def __str__(self) -> str:
        return f"game {self.game_id} of import {self.job_id}"


class GrantedRight(models.Model):
    """A right that the site has given to a group once, and so never gives it again."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    permission = models.ForeignKey(Permission, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["group", "permission"], name="granted_once"),
        )

    def __str__(self) -> str:
        return f"permission {self.permission_id} for group {self.group_id}"
