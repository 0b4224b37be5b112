"""Playing through a collection: a visitor's progress, and the next game."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext, ngettext

from accounts.models import Player, shown
from game_collections.models import Collection, Play
from games.models import Game
from games.variants import kind_label
from solves.challenges import kind_in_words, rule_to_tell
from solves.models import Attempt, Status


@dataclass(frozen=True)
class Row:
    """One of a collection's games, with one player's go at it."""

    number: int
    game: Game
    attempt: Attempt | None

    @property
    def label(self) -> str:
        return kind_label(self.game.variant, self.game.level_id)

    @property
    def rule(self) -> str:
        return rule_to_tell(self.game)

    @property
    def is_over(self) -> bool:
        return self.attempt is not None and not self.attempt.is_open

    @property
    def is_solved(self) -> bool:
        return self.attempt is not None and self.attempt.status == Status.SOLVED


def progress_of(player: Player | None, collection: Collection) -> list[Row]:
    """However they came to its games."""
    games = collection.games()
    return rows_of(games, Attempt.objects.filter(player=player, game__in=games) if player else [])


def rows_of(games: Iterable[Game], attempts: Iterable[Attempt]) -> list[Row]:
    """The attempts are one player's. A solve stands before any other go, and then the first."""
    best_last = sorted(attempts, key=lambda one: (one.status == Status.SOLVED, -one.pk))
    by_game = {attempt.game_id: attempt for attempt in best_last}
    return [Row(number, game, by_game.get(game.pk)) for number, game in enumerate(games, 1)]


def next_row(rows: list[Row], after: Game | None = None) -> Row | None:
    """The first that is left to play, going on from one game and round to the start."""
    start = next((row.number for row in rows if row.game == after), 0)
    return next((row for row in rows[start:] + rows[:start] if not row.is_over), None)


def contents_in_words(games: list[Game]) -> str:
    """Such as "Hard Killer Sudoku" or "5 puzzles"."""
    if len(games) == 1:
        return gettext("%(level)s Sudoku") % {"level": kind_in_words(games[0])}
    return ngettext("%(size)s puzzle", "%(size)s puzzles", len(games)) % {"size": len(games)}


@transaction.atomic
def record_play(attempt: Attempt, code: str, *, anonymous: bool = False) -> None:
    """Nothing happens if the game has left the collection, so a stale page still starts it.

    A page that did not say that the owner would see the player's name asks for `anonymous`.
    """
    attempt.player.lock()
    holding = Collection.objects.filter(code=code, items__game=attempt.game_id)
    if collection := holding.select_for_update(of=("self",), no_key=True).first():
        anonymous = anonymous or attempt.player.is_pupil or collection.featured_at is not None
        play = Play(collection=collection, attempt=attempt, anonymous=anonymous)
        Play.objects.bulk_create([play], ignore_conflicts=True)


@dataclass(frozen=True)
class Onward:
    """Where an attempt stands in the collection that it was started from."""

    collection: Collection
    anonymous: bool
    size: int
    next: Row | None


def onward_from(attempt: Attempt) -> Onward | None:
    plays = Play.objects.filter(attempt=attempt)
    # Most attempts have none, and the second query is dear to build.
    if not plays.exists():
        return None
    play = plays.filter(shown("collection__owner__")).select_related("collection").last()
    if play is None:
        return None
    rows = progress_of(attempt.player, play.collection)
    return Onward(play.collection, play.anonymous, len(rows), next_row(rows, attempt.game))
