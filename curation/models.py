"""Changes of rules, imports, the rights that curators were given, and players' reports."""

from functools import reduce
from operator import or_
from typing import Self

from django.contrib.auth.models import Group, Permission
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import MAX_NAME_LENGTH, Club
from contests.models import Entrant
from core.sentences import unpack
from game_collections.models import Collection
from games.causes import explain
from games.importing import Fate
from games.models import Game, Variant
from solves.models import Attempt, ModerationStatus

MAX_COMPLAINT_LENGTH = 500
# For each kind of report, the one field that says what it is about.
REPORTED_FIELDS = {
    "name": "player",
    "club": "club",
    "time": "solve",
    "nickname": "entrant",
    "collection": "collection",
}


class RuleChange(models.Model):
    """A variant's rules before and after a save: for each level, the fields of `LevelRules`."""

    variant = models.CharField(max_length=10, choices=Variant)
    made_at = models.DateTimeField(default=timezone.now)
    before = models.JSONField()
    after = models.JSONField()

    class Meta:
        ordering = ("pk",)
        default_permissions = ()

    def __str__(self) -> str:
        return f"change {self.pk} of the {self.variant} rules"


class ImportJob(models.Model):
    """An uploaded file, and how far its import has come."""

    class Stage(models.TextChoices):
        PREVIEW = "preview", _("Not started")
        RUNNING = "running", _("Under way")
        DONE = "done", _("Done")

    name = models.CharField(_("file"), max_length=255)
    uploader = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("uploader")
    )
    created_at = models.DateTimeField(_("uploaded"), default=timezone.now)
    stage = models.CharField(_("stage"), max_length=10, choices=Stage, default=Stage.PREVIEW)
    status = models.CharField(max_length=10, choices=Game.Status, default=Game.Status.PUBLISHED)
    form = models.CharField(max_length=4, default="text")
    # How many entries the file has, how many of those cannot be read, and how many are dealt with.
    total = models.PositiveIntegerField(default=0)
    unreadable = models.PositiveIntegerField(default=0)
    taken = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(_("added"), default=0)
    guessing = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(_("duplicates"), default=0)
    refused = models.PositiveIntegerField(_("refused"), default=0)

    class Meta:
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return self.name

    @property
    def percent(self) -> int:
        return 100 * self.taken // max(self.total, 1)


class ImportChunk(models.Model):
    """A run of a job's entries, until it is done. A row each would make the upload a long write."""

    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="chunks")
    start = models.PositiveIntegerField(help_text="How many entries come before these.")
    entries = models.TextField(help_text="A JSON array.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"entries of import {self.job_id} from {self.start}"


class ImportRemark(models.Model):
    """A line of a job's report."""

    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="remarks")
    line = models.PositiveIntegerField()
    fate = models.CharField(max_length=10, choices=Fate)
    remark = models.TextField()  # A cause of `games.causes`, packed with its details

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}"

    @property
    def text(self) -> str:
        return unpack(self.remark, explain)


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


class ReportQuerySet(models.QuerySet["Report"]):
    def waiting(self) -> Self:
        """Rejecting a time answers its report too, for as long as the rejection stands."""
        return self.filter(outcome="").exclude(solve__review=ModerationStatus.REJECTED)

    def settled(self) -> Self:
        return self.filter(~Q(outcome="") | Q(solve__review=ModerationStatus.REJECTED))

    def about(self, player: Player) -> Self:
        """The reports of this player's name, times and collections."""
        return self.filter(Q(player=player) | Q(solve__player=player) | Q(collection__owner=player))

    def settle(self, outcome: "Report.Outcome") -> None:
        self.filter(outcome="").update(outcome=outcome, settled_at=timezone.now())


def _is_only_of(kind: str) -> Q:
    nulls = {f"{field}__isnull": other != kind for other, field in REPORTED_FIELDS.items()}
    return Q(kind=kind, **nulls)


class Report(models.Model):
    """One thing that players have reported: a name, a time, or a collection's words."""

    class Kind(models.TextChoices):
        NAME = "name", _("A player’s name")
        CLUB = "club", _("A club’s name")
        TIME = "time", _("A time")
        NICKNAME = "nickname", _("A nickname in a contest")
        COLLECTION = "collection", _("A collection’s title, author or note")

    class Outcome(models.TextChoices):
        DISMISSED = "dismissed", _("Dismissed")
        BANNED = "banned", _("The player was banned")
        MUST_RENAME = "must_rename", _("A new name was required")
        RENAMED = "renamed", _("The name was changed")
        HIDDEN = "hidden", _("It was hidden")

    kind = models.CharField(max_length=10, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    solve = models.ForeignKey(Attempt, models.CASCADE, null=True, blank=True, related_name="+")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")
    collection = models.ForeignKey(
        Collection, models.CASCADE, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ()
        permissions = (("moderate", "Can settle reports, ban players and change names"),)
        constraints = (
            models.CheckConstraint(
                condition=reduce(or_, map(_is_only_of, REPORTED_FIELDS)), name="report_of_one_thing"
            ),
            *(
                models.UniqueConstraint(
                    fields=[field], condition=Q(outcome=""), name=f"one_open_report_a_{field}"
                )
                for field in REPORTED_FIELDS.values()
            ),
        )

    def __str__(self) -> str:
        return f"report {self.pk}"

    @property
    def accused(self) -> Player | None:
        """Whose name, time or collection it is. A club's name is nobody's."""
        if self.collection:
            return self.collection.owner
        return self.solve.player if self.solve else self.player


class Complaint(models.Model):
    """One account's part in a report."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="complaints", db_index=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.TextField(blank=True, help_text="The player’s or club’s, as the reporter saw it.")
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["report", "reporter"], name="one_complaint_each"),
        )

    def __str__(self) -> str:
        return f"complaint by player {self.reporter_id} in report {self.report_id}"


class ClubRenaming(models.Model):
    """The name that a curator last took from a club, kept so that it can be given back."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="renaming")
    before = models.CharField(max_length=MAX_NAME_LENGTH)
    after = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"renaming of club {self.club_id}"


class HiddenNickname(models.Model):
    """A nickname that a curator took out of a contest, kept so that it can be given back."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="hidden")
    nickname = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"hidden nickname of entrant {self.entrant_id}"
