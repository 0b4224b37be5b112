"""Attempts, their moves, which games each player has seen, offline tickets and challenges."""

import secrets
from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.models import Game, Level, Variant
from games.variants import ALL, kind_label

MILLISECOND = timedelta(milliseconds=1)


class Status(models.TextChoices):
    PLAYING = "playing", _("Playing")
    PAUSED = "paused", _("Paused")
    SOLVED = "solved", _("Solved")
    GIVEN_UP = "given_up", _("Given up")


class Source(models.TextChoices):
    DEALT = "dealt", _("Random game")
    DAILY = "daily", _("Daily")
    LINK = "link", _("From a link")
    PRACTICE = "practice", _("Practice")
    OWN = "own", _("Own puzzle")
    OFFLINE = "offline", _("Played offline")
    CONTEST = "contest", _("Contest")


class ModerationStatus(models.TextChoices):
    NONE = "none", pgettext_lazy("review of a solve", "None")
    HELD = "held", _("Held")
    APPROVED = "approved", _("Approved")
    REJECTED = "rejected", _("Rejected")


class HeldReason(models.TextChoices):
    TOO_FAST = "too_fast", _("Faster than a person can enter the digits")
    MOVES_DIFFER = "moves_differ", _("The moves do not lead to the board")
    SPEED = "speed", _("Far faster than the game’s expected time")
    ORDER = "order", _("Fast, and the order of the digits looks copied")


class Unranked(models.TextChoices):
    SEEN = "seen", _("You had seen this puzzle before.")
    PAUSED = "paused", _("You paused the game.")
    LATE = "late", _("Your finish arrived late, so this time is from your device.")
    HELP = "help", _("You used help.")
    TOO_MANY_MOVES = "too_many_moves", _("The game had too many moves to record.")
    GAVE_UP = "gave_up", _("You gave up.")
    HELD = "held", _("Your time is waiting for a routine check.")
    REJECTED = "rejected", _("An admin did not accept this time.")
    RELAXED = "relaxed", _("This is a relaxed game.")
    OFFLINE = "offline", _("You played offline.")
    STOCK = "stock", _("This puzzle is kept for offline play, so it is never ranked.")
    TIME_UP = "time_up", _("The contest ended before you finished.")
    REPLACED = "replaced", _("Your other board was further on, so that one counts.")


OPEN = (Status.PLAYING, Status.PAUSED)
TRUSTED = (ModerationStatus.NONE, ModerationStatus.APPROVED)
# The solves that count for leaderboards and personal bests.
RANKED = Q(status=Status.SOLVED, unranked_reason="", review__in=TRUSTED)
# Left for another game without a move. A move that arrives later brings it back.
DISCARDED = Q(discarded=True, revision=0)
# These holds can meet an honest solve, so it stays in its player's own figures while it waits.
FAIR_PLAY_REASONS = (HeldReason.SPEED, HeldReason.ORDER)
IN_OWN_FIGURES = Q(review__in=TRUSTED) | Q(
    review=ModerationStatus.HELD, held_reason__in=FAIR_PLAY_REASONS
)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def open(self) -> Self:
        return self.filter(status__in=OPEN)

    def resumable(self) -> Self:
        """The open attempts that their player is offered."""
        return self.open().exclude(DISCARDED)

    def over(self) -> Self:
        return self.exclude(status__in=OPEN)

    def solved(self) -> Self:
        return self.filter(status=Status.SOLVED)

    def counted(self) -> Self:
        return self.filter(RANKED)

    def rated(self) -> Self:
        """The solves that ratings learn from. A contest's clock may run before its player comes."""
        return self.counted().filter(player__banned=False).exclude(source=Source.CONTEST)

    def of_variant(self, variant: str) -> Self:
        """It also takes `ALL`."""
        return self if variant == ALL else self.filter(variant=variant)

    def first_goes(self) -> Self:
        """Leaves out the attempts whose player had been shown the answer."""
        return self.filter(second_go=False)


class Attempt(models.Model):
    """One play of one game by one player. Only `solves.play` and `solves.offline` write it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_index=False)
    level = models.ForeignKey(Level, models.PROTECT, related_name="+", db_index=False)
    # The game's, repeated here so that a player's lists and figures need no join.
    variant = models.CharField(
        max_length=10, choices=Variant, default=Variant.CLASSIC, db_default=Variant.CLASSIC
    )
    source = models.CharField(max_length=10, choices=Source)
    day = models.DateField(help_text="The site’s date at the start.")
    daily_date = models.DateField(null=True, blank=True, help_text="Which day’s daily this is.")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    unranked_reason = models.CharField(max_length=16, choices=Unranked, blank=True)
    later_reasons = models.CharField(
        max_length=64, blank=True, help_text="Those that came after the first, with spaces between."
    )
    review = models.CharField(
        max_length=10, choices=ModerationStatus, default=ModerationStatus.NONE
    )
    held_reason = models.CharField(max_length=16, choices=HeldReason, blank=True)
    relaxed = models.BooleanField(
        default=False, db_default=False, help_text="Unranked from the start, so given its answer."
    )
    helped = models.BooleanField(default=False)
    help_ms = models.JSONField(
        default=list, blank=True, editable=False, help_text="The clock at each hint or check."
    )
    second_go = models.BooleanField(
        default=False, help_text="It was started after its player had been shown the answer."
    )
    streak_kept = models.BooleanField(
        default=False, help_text="A second go that release 1.0.0 counted for its player’s streak."
    )
    board = models.CharField(max_length=81)
    revision = models.PositiveIntegerField(default=0)
    change_count = models.PositiveIntegerField(default=0)
    # Where undo and redo lead while it is open: see `solves.play.history`.
    history = models.JSONField(null=True, blank=True, editable=False)
    # The clock read `clock_ms` at `clock_at`, and has run since if the status is `playing`.
    clock_ms = models.PositiveBigIntegerField(default=0)
    clock_at = models.DateTimeField()
    # A running clock never reads less, even if the server's steps back: see `solves.play.clock`.
    reported_ms = models.PositiveBigIntegerField(default=0)
    # The clock when a late finish first arrived, so that choosing what to do costs no time.
    completed_ms = models.PositiveBigIntegerField(null=True, blank=True)
    # The clock when a device said that its board was left, until the next move or pause.
    left_ms = models.PositiveBigIntegerField(null=True, blank=True)
    discarded = models.BooleanField(
        default=False, db_default=False, help_text="Left for another game before any move."
    )
    started_at = models.DateTimeField()
    active_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["player", "status"], name="attempt_by_player"),
            # For what a club has open, or has finished lately.
            models.Index(fields=["player", "finished_at"], name="attempt_by_finish"),
            # Holds all that a game's count and median of solves need.
            models.Index(
                fields=["game", "status", "unranked_reason", "review", "clock_ms"],
                name="attempt_by_game",
            ),
            models.Index(fields=["review"], condition=~Q(review="none"), name="attempt_reviewed"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["player", "game"],
                condition=Q(unranked_reason=""),
                name="one_ranked_attempt_a_game",
            ),
            models.CheckConstraint(
                condition=Q(status__in=OPEN, finished_at=None)
                | (~Q(status__in=OPEN) & Q(finished_at__isnull=False)),
                name="finished_when_over",
            ),
        )

    def __str__(self) -> str:
        return _("attempt %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("play" if self.is_open else "result", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_discarded(self) -> bool:
        """`DISCARDED`, for one row."""
        return self.discarded and not self.revision

    @property
    def awaits_choice_of_time(self) -> bool:
        """Whether its finish arrived late, and its player has not said which time to keep."""
        return self.is_open and self.completed_ms is not None

    @property
    def resumes_at_ms(self) -> int:
        """The reported time, less the absence that a relaxed game will not count."""
        return self.left_ms if self.relaxed and self.left_ms is not None else self.reported_ms

    @property
    def contest_code(self) -> str:
        """Empty unless it was played in a contest."""
        return self.game.contest_code if self.source == Source.CONTEST else ""

    @property
    def answer_withheld(self) -> bool:
        """Whether its contest is still on, and only a solver may know the answer."""
        unsolved = self.source == Source.CONTEST and self.status != Status.SOLVED
        return unsolved and self.game.in_contest

    @property
    def ran_out_of_time(self) -> bool:
        """A contest's end closed it. It is stored as given up, though nobody gave up."""
        return self.unranked_reason == Unranked.TIME_UP

    @property
    def status_label(self) -> str:
        if self.unranked_reason == Unranked.REPLACED:
            return str(_("Replaced by another board"))
        return str(_("Out of time") if self.ran_out_of_time else self.get_status_display())

    @property
    def why_unranked(self) -> Unranked | None:
        if self.unranked_reason:
            return Unranked(self.unranked_reason)
        if self.status == Status.GIVEN_UP:
            return Unranked.GAVE_UP
        return None if self.review in TRUSTED else Unranked(self.review)

    @property
    def unranked_reasons(self) -> list[Unranked]:
        """Every reason that applies, starting with `why_unranked`."""
        first = self.why_unranked
        if first is None:
            return []
        reasons = [first, *self.later_reasons.split()]
        if self.second_go:
            reasons.append(Unranked.SEEN)
        if self.helped:
            reasons.append(Unranked.HELP)
        if self.status == Status.GIVEN_UP and first not in (Unranked.TIME_UP, Unranked.REPLACED):
            reasons.append(Unranked.GAVE_UP)
        if self.review not in TRUSTED:
            reasons.append(self.review)
        if self.relaxed:
            # Pauses and help are part of relaxed play, and are not held against it.
            reasons = [one for one in reasons if one not in (Unranked.PAUSED, Unranked.HELP)]
        return [Unranked(reason) for reason in dict.fromkeys(reasons) if reason]

    @property
    def unranked_message(self) -> str:
        """For its own player. Nobody else is told why."""
        is_own = self.source == Source.OWN
        words = {Unranked.SEEN: _("You entered this puzzle yourself.")} if is_own else {}
        message = " ".join(str(words.get(one, one.label)) for one in self.unranked_reasons)
        # A Chinese full stop carries its own space.
        return message.replace("。 ", "。")

    @property
    def ranked(self) -> bool:
        return self.why_unranked is None

    @property
    def counts(self) -> bool:
        """`AttemptQuerySet.counted`, for one row."""
        return self.status == Status.SOLVED and self.ranked

    @property
    def rated(self) -> bool:
        """`AttemptQuerySet.rated`, for one row."""
        return self.counts and self.source != Source.CONTEST and not self.player.banned

    @property
    def awaits_fair_play_check(self) -> bool:
        """Whether a hold for its speed or its order is all that keeps it from counting."""
        return self.why_unranked == Unranked.HELD and self.held_reason in FAIR_PLAY_REASONS

    @property
    def level_label(self) -> str:
        return kind_label(self.variant, self.level_id)

    @property
    def filled(self) -> int:
        return self.game.blanks - self.board.count("0")

    @property
    def elapsed_ms(self) -> int:
        return self.clock(timezone.now())

    def clock(self, now: datetime) -> int:
        if self.status != Status.PLAYING:
            return self.clock_ms
        ran_ms = max(0, (now - self.clock_at) // MILLISECOND)
        return max(self.clock_ms + ran_ms, self.reported_ms)

    def unrank(self, reason: Unranked) -> None:
        """The first reason stands, and later ones are kept beside it."""
        later = self.later_reasons.split()
        if not self.unranked_reason:
            self.unranked_reason = reason
        elif reason not in (self.unranked_reason, *later):
            self.later_reasons = " ".join([*later, reason])


class Batch(models.Model):
    """Moves that were saved together. They are an open attempt's append-only log."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="batches", db_index=False)
    revision = models.PositiveIntegerField(help_text="The revision that this batch made.")
    key = models.CharField(max_length=64, help_text="The sender’s id for it.")
    moves = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["attempt", "key"], name="batch_saved_once"),)

    def __str__(self) -> str:
        return f"revision {self.revision} of attempt {self.attempt_id}"


class CompactLog(models.Model):
    """All the batches of an ended attempt, in the order of their revisions: see `solves.logs`."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    keys = models.BinaryField(help_text="A digest of each batch’s id.")
    moves = models.BinaryField(help_text="Each batch’s JSON, with commas between, through zlib.")

    def __str__(self) -> str:
        return f"log of attempt {self.attempt_id}"


class HistoryPage(models.Model):
    """Older grids that an open attempt's undo can reach: see `solves.play.history`."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    grids = models.TextField(help_text="With spaces between them.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["attempt", "number"], name="history_page_once"),
        )

    def __str__(self) -> str:
        return f"history page {self.number} of attempt {self.attempt_id}"


class Seen(models.Model):
    """A player has had a game's digits, so no later start of it is ranked."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    with_answer = models.BooleanField(
        default=False, help_text="They were shown its answer outside an attempt."
    )
    brought = models.BooleanField(
        default=False, db_default=False, help_text="They entered its puzzle themselves."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "game"], name="seen_once"),)

    def __str__(self) -> str:
        return f"game {self.game_id} seen by player {self.player_id}"


def new_token() -> str:
    """Letters and digits only: chat apps drop a link's last character if it is punctuation."""
    return secrets.token_hex(10)


class Ticket(models.Model):
    """A game of the offline stock that one of a player's devices was given, to be played once."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    issued_at = models.DateTimeField(default=timezone.now)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, blank=True, related_name="+")
    key = models.CharField(max_length=64, blank=True, help_text="The device’s id for that play.")

    class Meta:
        indexes = (models.Index(fields=["player", "game"], name="ticket_by_player"),)

    def __str__(self) -> str:
        return f"ticket of player {self.player_id} for game {self.game_id}"


class Challenge(models.Model):
    """A solve that whoever has the token may race. It follows its attempt from guest to account."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="challenge")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"challenge of attempt {self.attempt_id}"

    def get_absolute_url(self) -> str:
        return f"{self.attempt.game.get_absolute_url()}?c={self.token}"


class Race(models.Model):
    """An attempt that took up a challenge."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="races")
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="race")

    def __str__(self) -> str:
        return f"attempt {self.attempt_id} against challenge {self.challenge_id}"
