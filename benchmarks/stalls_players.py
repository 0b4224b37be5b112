"""The two players of the benchmark of stalled clients. Run inside the site's shell."""

from accounts.models import User
from accounts.tokens import issue_token
from games.stock import make_game
from solves.models import Attempt, Batch, Unranked

ATTEMPTS = 2000
MOVES_AN_ATTEMPT = 300


def tokens(games: int) -> dict[str, str]:
    """For a demo player whose own data is made into a long download, and for a new player."""
    for _game in range(games):
        make_game("easy", "classic")
    veteran, newcomer = User.objects.order_by("pk")[:2]
    solve = Attempt.objects.solved().filter(player=veteran.player).earliest("pk")
    moves = [{"cell": at % 81, "digit": at % 9 + 1, "t": at} for at in range(MOVES_AN_ATTEMPT)]
    for _attempt in range(ATTEMPTS):
        solve.pk, solve.daily_date, solve.unranked_reason = None, None, Unranked.SEEN
        solve.save()
        Batch.objects.create(attempt=solve, revision=1, key="all", moves=moves)
    return {"downloader": issue_token(veteran), "player": issue_token(newcomer)}
