"""Makes a contest's game, and keeps it closed until the contest ends."""

from django.db import transaction

from contests.models import Contest
from games.models import UNDECIDED, Game
from games.stock import MAX_DUPLICATES, CannotGenerate, generate_game, store
from solves.play.contest import close_overdue_at


def new_game(level: str, variant: str) -> Game:
    """A game that the site has never had. Call this outside any transaction."""
    for _try in range(MAX_DUPLICATES):
        generated = generate_game(level, variant)
        with transaction.atomic():
            game, is_new = store(generated, Game.Status.RESERVED)
            if is_new:
                game.closed_until = UNDECIDED
                game.save(update_fields=["closed_until"])
                return game
    raise CannotGenerate


def follow(contest: Contest) -> None:
    """Call this in the transaction that makes a contest, or changes when it starts or ends."""
    game = contest.game
    game.contest_code, game.closed_until = contest.code, contest.ends_at or UNDECIDED
    game.save(update_fields=["contest_code", "closed_until"])
    close_overdue_at(game)


def close_attempts(contest: Contest) -> None:
    """Ends the attempts that are still open, if the contest is over."""
    # Another request may have ended the contest since its game was read.
    contest.game.refresh_from_db(fields=["closed_until"])
    close_overdue_at(contest.game)
