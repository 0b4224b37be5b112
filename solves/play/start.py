"""Starting, resuming and discarding attempts, and the record of which games a player has seen."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime
from random import randrange
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from core.gate import take_turn, try_turn
from games.dailies import daily_game
from games.engine.techniques import ALL_TECHNIQUES
from games.learn.names import technique_name
from games.lookup import GameInContest, UnknownGame, refuse_until_contest_ends
from games.models import DEALS_WANTED, Daily, Game, new_code
from games.stock import CannotGenerate, make_game, make_practice_game
from solves.models import Attempt, AttemptQuerySet, Seen, Source, Unranked
from solves.play.contest import close_overdue

# A small grid has few games, so a new one may be one that the player has seen. After this many in
# a row, they are taken to have seen them all.
MAX_REPEATS = 25
# Games differ, so a level's time is known only from many. Until a level has this many, a new game
# is dealt before one that has solves enough.
GAMES_TO_JUDGE_A_LEVEL = 200
# No started game has more than one lot in so many, or a guest could give up a game, see its
# answer, and count on their account being dealt it next.
LOTS = 50


def deal(
    player: Player,
    level: str,
    *,
    resume: bool = True,
    variant: str,
    relaxed: bool = False,
) -> tuple[Attempt, bool]:
    """A new game, unless an open dealt one of this kind can be resumed. True if it is new."""
    kind = {"level": level, "variant": variant}
    resumable = (
        _open_attempts(player).resumable().filter(source=Source.DEALT, completed_ms=None, **kind)
    )
    seen = Seen.objects.filter(player=player, game=OuterRef("pk"))
    unseen = Game.objects.dealable().filter(~Exists(seen), **kind)
    lot = randrange(LOTS)
    for tries in range(MAX_REPEATS):
        with transaction.atomic():
            player.lock()
            if resume and (attempt := resumable.first()):
                return attempt, False
            game = game_to_judge(unseen, lot)
            # A new game is better than a judged one, but is worth only one try.
            prefers_new = game is None and tries == 0 and _wants_more_games(**kind)
            if not prefers_new and (game := game or _spare_game(unseen)):
                return _begin(player, game, Source.DEALT, seen=False, relaxed=relaxed), True
        if prefers_new:
            _make_game_if_free(level, variant)
        elif not take_turn():  # Whoever went first may have made one.
            make_game(level, variant)
    return start_game(player, _any_game(player, **kind), Source.DEALT, relaxed=relaxed)


@transaction.atomic
def start_game(
    player: Player, game: Game, source: Source = Source.LINK, *, relaxed: bool = False
) -> tuple[Attempt, bool]:
    """The player's open attempt at this game, else a new one. True if it is new.

    Only a new one is made relaxed, or a ranked attempt's answer could be had for the asking.
    """
    player.lock()
    refuse_until_contest_ends(game)
    if attempt := _open_attempts(player).filter(game=game).first():
        close_overdue([attempt])
        if attempt.is_open:
            return attempt, False
    seen = Seen.objects.filter(player=player, game=game).first()
    # The end of an attempt shows the answer, whether it was solved or given up.
    over = Attempt.objects.over().filter(player=player, game=game)
    second_go = seen is not None and (seen.with_answer or over.exists())
    daily_date = Daily.objects.filter(game=game).values_list("date", flat=True).first()
    if daily_date and daily_date > timezone.localdate():
        # A curator has scheduled the game since the caller found it.
        raise UnknownGame
    attempt = _begin(
        player,
        game,
        source,
        seen=seen is not None,
        second_go=second_go,
        daily_date=daily_date,
        relaxed=relaxed,
    )
    return attempt, True


def start_in_contest(player: Player, game: Game, since: datetime) -> Attempt:
    """Its clock has run since the common start. The caller has locked the player."""
    seen = Seen.objects.filter(player=player, game=game).exists()
    return _begin(player, game, Source.CONTEST, seen=seen, since=since)


def start_daily(
    player: Player, level: str, day: date, *, relaxed: bool = False
) -> tuple[Attempt, bool]:
    return start_game(player, daily_game(level, day), Source.DAILY, relaxed=relaxed)


def practise(player: Player, technique: str, *, relaxed: bool = False) -> tuple[Attempt, bool]:
    return start_game(player, make_practice_game(technique), Source.PRACTICE, relaxed=relaxed)


def _open_attempts(player: Player) -> AttemptQuerySet:
    return Attempt.objects.open().filter(player=player).order_by("-pk")


def game_to_judge(unseen: QuerySet[Game], lot: int) -> Game | None:
    """The started games that still need solves hold a lot each, and the rest deal unplayed ones."""
    started = unseen.filter(deals_wanted__range=(1, DEALS_WANTED - 1))
    drawn = started.order_by("deals_wanted", "code")[lot:].first()
    return drawn or _random_game(unseen.filter(deals_wanted=DEALS_WANTED))


def _wants_more_games(level: str, variant: str) -> bool:
    stock = Game.objects.dealable().filter(level=level, variant=variant)
    return not stock[GAMES_TO_JUDGE_A_LEVEL - 1 :].exists()


def _make_game_if_free(level: str, variant: str) -> None:
    """Not if that means a wait or a refusal."""
    if try_turn():
        with suppress(CannotGenerate):
            make_game(level, variant)


def _spare_game(unseen: QuerySet[Game]) -> Game | None:
    """One of many judged games, or else one whose answer no attempt has shown."""
    judged = unseen.filter(deals_wanted=0)
    if judged[LOTS - 1 :].exists():
        return _random_game(judged)
    return _random_game(unseen.exclude(Exists(Attempt.objects.over().filter(game=OuterRef("pk")))))


def _random_game(games: QuerySet[Game]) -> Game | None:
    games = games.order_by("code")
    return games.filter(code__gte=new_code()).first() or games.first()


def _any_game(player: Player, level: str, variant: str) -> Game:
    """For a player who has seen them all. Those that they have open come last."""
    is_open = Exists(_open_attempts(player).filter(game=OuterRef("pk")))
    games = Game.objects.dealable().filter(level=level, variant=variant)
    game = games.order_by(is_open.asc(), "?").first()
    if game is None:
        raise CannotGenerate
    return game


def _begin(
    player: Player,
    game: Game,
    source: Source,
    *,
    seen: bool,
    second_go: bool = False,
    daily_date: date | None = None,
    relaxed: bool = False,
    since: datetime | None = None,
) -> Attempt:
    now = timezone.now()
    day = timezone.localdate(now)
    if not seen:
        Seen.objects.create(player=player, game=game, at=now)
    if not game.played:
        Game.objects.filter(pk=game.pk).update(played=True)
    if game.deals_wanted and game.status == Game.Status.PUBLISHED:
        # Afterwards, since a curator who moves games locks them before their players.
        wanted = Game.objects.filter(pk=game.pk, deals_wanted__gt=0)
        transaction.on_commit(
            lambda: wanted.update(deals_wanted=F("deals_wanted") - 1), robust=True
        )
    applies = {Unranked.SEEN: seen, Unranked.RELAXED: relaxed, Unranked.STOCK: game.is_for_offline}
    reasons = [reason for reason in applies if applies[reason]]
    return Attempt.objects.create(
        player=player,
        game=game,
        level_id=game.level_id,
        variant=game.variant,
        source=Source.DAILY if daily_date == day else source,
        day=day,
        daily_date=daily_date,
        unranked_reason=reasons[0] if reasons else "",
        later_reasons=" ".join(reasons[1:]),
        relaxed=relaxed,
        second_go=second_go,
        board=game.puzzle,
        clock_at=since or now,
        started_at=since or now,
        active_at=now,
    )


def discard_untouched(player: Player, attempt_id: int) -> None:
    """It is not deleted, since a device with no network may hold moves for it."""
    untouched = Attempt.objects.open().filter(source=Source.DEALT, revision=0, helped=False)
    untouched.filter(pk=attempt_id, player=player).update(discarded=True)


@transaction.atomic
def mark_seen(player: Player, game_ids: Collection[int], *, with_answer: bool = False) -> None:
    """Seeing an answer is help for an attempt that is open, and makes a later one a second go.

    Every page that shows an answer outside an attempt calls this first, so none shows a contest's.
    """
    if with_answer and Game.objects.in_contest().filter(pk__in=game_ids).exists():
        raise GameInContest
    player.lock()
    rows = [Seen(player=player, game_id=game_id) for game_id in game_ids]
    Seen.objects.bulk_create(rows, ignore_conflicts=True)
    if with_answer:
        Seen.objects.filter(player=player, game__in=game_ids).update(with_answer=True)
        helped = Attempt.objects.open().filter(player=player, game__in=game_ids)
        helped.filter(unranked_reason="").update(unranked_reason=Unranked.HELP)
        helped.update(helped=True)


class Practised(NamedTuple):
    name: str
    label: str


def practised_technique(attempt: Attempt) -> Practised | None:
    """A practice game is made so that the technique asked for is its hardest."""
    # A new grade may have left the game with a hardest step that has no lesson.
    if attempt.source != Source.PRACTICE or attempt.game.hardest not in ALL_TECHNIQUES:
        return None
    return Practised(attempt.game.hardest, technique_name(attempt.game.hardest))
