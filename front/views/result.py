"""The finish screen."""

from django.db.models import Exists, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.prepared import Prepared, Slot
from games.drawing import grid_rows
from games.learn.lessons import LESSONS
from progress.summary import summary_of
from ratings.models import Verdict
from ratings.votes import verdicts_of
from solves.challenges.invitation import invite
from solves.challenges.racing import challenge_of, raced_by
from solves.challenges.results import duel_of, duel_with_leader, racers
from solves.models import Attempt, Challenge, Race, Status
from solves.play.access import own_attempt
from solves.practice import practised_technique

# The player's vote, whether the attempt is a race, and whether it has a challenge. Most results
# have none of the three, so asking for them together spares a query for each.
_BELONGINGS = Prepared(
    lambda: Attempt.objects.filter(pk=Slot("attempt")).values_list(
        Subquery(verdicts_of(OuterRef("player"), OuterRef("game"))),
        Exists(Race.objects.filter(attempt=OuterRef("pk"))),
        Exists(Challenge.objects.filter(attempt=OuterRef("pk"))),
    )
)


@require_safe
@never_cache
def result(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = own_attempt(current_player(request), pk)
    if attempt.is_open:
        return redirect(attempt)
    verdict, is_race, has_challenge = _BELONGINGS.first(attempt=pk) or (None, False, False)
    context = {
        "attempt": attempt,
        "summary": summary_of(attempt),
        # The stored grade names it, so nothing is replayed or graded here.
        "hardest": LESSONS.get(attempt.game.hardest),
        "practised": practised_technique(attempt),
        "verdicts": Verdict.choices,
        "verdict": verdict,
        **_challenges(request, attempt, is_race=is_race, has_challenge=has_challenge),
    }
    if attempt.status != Status.SOLVED:
        game = attempt.game
        context["answer"] = grid_rows(game.puzzle, game.answer, geometry=game.geometry)
    return render(request, "front/result.html", context)


def _challenges(
    request: HttpRequest, attempt: Attempt, *, is_race: bool, has_challenge: bool
) -> dict[str, object]:
    """The challenge that this attempt took up, and the one that it sets."""
    taken = raced_by(attempt) if is_race else None
    is_solved = attempt.status == Status.SOLVED
    own = challenge_of(attempt, expect_new=not has_challenge) if is_solved else None
    duel = duel_of(attempt, taken) if taken else None
    context: dict[str, object] = {
        "viewer": attempt.player,
        "taken": taken,
        "duel": duel,
        "challenge": own,
        "invitation": invite(request, attempt.game, own),
    }
    if own and has_challenge:
        page = racers(own)
        leader_duel = duel_with_leader(own, page)
        # Two friends who took up each other's challenges have one duel, which is shown once.
        context |= {"racers": page, "leader_duel": None if leader_duel == duel else leader_duel}
    return context
