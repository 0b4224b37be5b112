"""A contest at a chosen moment, for tests of how its game is played and kept secret."""

from datetime import timedelta

from django.utils import timezone

from contests import secrecy
from contests.joining import enter
from contests.models import Contest, Entrant
from games.models import Game
from services.finish import finish
from solves.models import Attempt
from solves.moves import NewBatch
from tests import factories


def stage(*players, started_s=None, variant="classic", name="contest"):
    """The first player is its host. It is in its lobby unless it `started_s` seconds ago."""
    game = factories.make_game(
        seed=f"secret-seed-{name}", variant=variant, status=Game.Status.RESERVED
    )
    starts_at = None if started_s is None else timezone.now() - timedelta(seconds=started_s)
    contest = Contest.objects.create(
        host=players[0], level_id="easy", variant=variant, game=game, starts_at=starts_at
    )
    Entrant.objects.bulk_create(Entrant(contest=contest, player=player) for player in players)
    secrecy.follow(contest)
    return contest


def win(player, contest):
    attempt, game = enter(player, contest.code)[0], contest.game
    batch = NewBatch(0, "all", factories.winning_moves(game.puzzle, game.answer))
    return finish(player, attempt.pk, game.answer, batch)


def run_out(contest):
    """As if its limit had just passed, with nobody looking."""
    earlier = contest.ends_at - timezone.now() + timedelta(seconds=1)
    start = contest.starts_at = contest.starts_at - earlier
    contest.save(update_fields=["starts_at"])
    Game.objects.filter(pk=contest.game_id).update(closed_until=contest.ends_at)
    Attempt.objects.open().filter(game=contest.game).update(started_at=start, clock_at=start)
