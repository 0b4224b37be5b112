"""Tops up the games that a device keeps, with their answers, for when it has no network."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from time import monotonic

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Subquery

from accounts.models import Player
from core.gate import take_turn
from games.models import LevelName, Variant
from games.stock import grow_offline_pool, offline_pool
from games.variants import levels_of
from solves.models import Attempt, Seen, Ticket

GAMES_OF_A_KIND = 5
MAX_HELD = 900  # Older SQLite takes 999 values in a statement.
# After this long a call makes no more games of the other variants, and the device asks again.
MAKING_SECONDS = 2.0

Kind = tuple[str, str]  # a level and a variant


@dataclass(frozen=True)
class TopUp:
    tickets: list[Ticket]
    spent: list[str]
    complete: bool


def top_up(player: Player, held: Collection[str]) -> TopUp:
    """`held` is the device's unstarted tickets. Call this outside any transaction."""
    unused = Ticket.objects.filter(player=player, token__in=held, attempt=None)
    kept = list(unused.select_related("game"))
    have = Counter((ticket.game.level_id, ticket.game.variant) for ticket in kept)
    lacking = Counter(dict.fromkeys(_kinds_of(player), GAMES_OF_A_KIND)) - have
    deadline = monotonic() + MAKING_SECONDS
    tickets: list[Ticket] = []
    complete = True
    for kind, count in lacking.items():
        new: list[Ticket] = []
        while True:
            take_turn()
            new += _issue_fresh(player, kind, count - len(new))
            if len(new) == count:
                break
            if kind[1] != Variant.CLASSIC and monotonic() > deadline:
                complete = False
                break
            # One at a time, since other players' calls may be filling the same pool.
            if not grow_offline_pool(*kind):
                new += _issue_repeats(player, kind, count - len(new), but=[*kept, *new])
                break
        tickets += new
    good = {ticket.token for ticket in kept}
    return TopUp(tickets, [token for token in dict.fromkeys(held) if token not in good], complete)


def _kinds_of(player: Player) -> list[Kind]:
    """Every classic level, then each other kind that the player has played."""
    others = Attempt.objects.filter(player=player).exclude(variant=Variant.CLASSIC)
    played = others.values_list("level", "variant").distinct().order_by("variant", "level")
    classic = [(level, Variant.CLASSIC.value) for level in LevelName.values]
    return classic + [(level, variant) for level, variant in played if level in levels_of(variant)]


@transaction.atomic
def _issue_fresh(player: Player, kind: Kind, count: int) -> list[Ticket]:
    """The lock keeps two devices that ask at once from getting the same game."""
    player.lock()
    given = Ticket.objects.filter(player=player, game=OuterRef("pk"))
    seen = Seen.objects.filter(player=player, game=OuterRef("pk"))
    games = offline_pool(*kind).filter(~Exists(given), ~Exists(seen)).order_by("pk")
    return Ticket.objects.bulk_create(Ticket(player=player, game=game) for game in games[:count])


@transaction.atomic
def _issue_repeats(player: Player, kind: Kind, count: int, *, but: list[Ticket]) -> list[Ticket]:
    """For one who has had the whole pool: unplayed games first, then those given longest ago."""
    player.lock()
    given = Ticket.objects.filter(player=player, game=OuterRef("pk")).order_by("-pk")
    games = (
        offline_pool(*kind)
        .exclude(pk__in=[ticket.game_id for ticket in but])
        .alias(
            seen=Exists(Seen.objects.filter(player=player, game=OuterRef("pk"))),
            last_given=Subquery(given.values("pk")[:1]),
        )
        .order_by("seen", F("last_given").asc(nulls_first=True))
    )
    return Ticket.objects.bulk_create(Ticket(player=player, game=game) for game in games[:count])
