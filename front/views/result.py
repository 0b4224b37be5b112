"""The finish screen."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from front.result import daily_result, daily_text, offline_text
from front.views import pupil
from game_collections.playing import onward_from
from games.drawing import grid_rows
from games.learn.lessons import LESSONS
from games.variants import levels_of
from progress.summary import summary_of
from ratings.models import Rating, Verdict
from ratings.votes import verdict_on
from solves.challenges import challenge_of, duel_of, duel_with_leader, invite, raced_by, racers
from solves.models import Attempt, Source, Status
from solves.play.access import own_attempt
from solves.play.start import practised_technique


@require_safe
@never_cache
def result(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = own_attempt(current_player(request), pk)
    if attempt.is_open:
        return redirect(attempt)
    if attempt.player.is_pupil:
        return pupil.result(request, attempt)
    if attempt.contest_code and attempt.game.in_contest:
        return _during_contest(request, attempt)
    # The player's rating, if this attempt was the last thing to move it.
    moved = Rating.objects.filter(
        player=attempt.player, last_solve_id=pk, table_points=F("last_points")
    )
    points, points_change = moved.values_list("last_points", "last_change").first() or (None, None)
    game, daily = attempt.game, daily_result(attempt)
    is_solved, is_offline = attempt.status == Status.SOLVED, attempt.source == Source.OFFLINE
    context = {
        "attempt": attempt,
        "viewer": attempt.player,
        "is_solved": is_solved,
        "is_offline": is_offline,
        "answer": grid_rows(game.puzzle, game.answer, geometry=game.geometry),
        "summary": summary_of(attempt),
        "points": points if attempt.counts else None,
        "points_change": points_change,
        "daily": daily,
        "onward": onward_from(attempt),
        # The stored grade names it, so nothing is replayed or graded here.
        "hardest": LESSONS.get(game.hardest),
        "practised": practised_technique(attempt),
        "asks_for_vote": len(levels_of(attempt.variant)) > 1 and not is_offline,
        "verdicts": Verdict.choices,
        "verdict": verdict_on(attempt),
    }
    if is_offline:
        # A game from the offline stock has no link of its own, and so no challenge.
        context["share_text"] = offline_text(request, attempt) if is_solved else None
    else:
        context |= _challenges(request, attempt)
    if daily and is_solved and not attempt.second_go:
        context["share_text"] = daily_text(request, attempt, daily)
    return render(request, "front/result.html", context)


def _during_contest(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """Shows only the player's own board, which is the answer if they solved it."""
    game = attempt.game
    context = {
        "attempt": attempt,
        "is_solved": attempt.status == Status.SOLVED,
        "rows": grid_rows(game.puzzle, attempt.board, geometry=game.geometry),
    }
    return render(request, "front/result/in_contest.html", context)


def _challenges(request: HttpRequest, attempt: Attempt) -> dict[str, object]:
    """The challenge that this attempt took up, and the one that it sets."""
    taken = raced_by(attempt)
    is_solved = attempt.status == Status.SOLVED
    own = challenge_of(attempt) if is_solved else None
    duel = duel_of(attempt, taken) if taken else None
    context: dict[str, object] = {
        "taken": taken,
        "duel": duel,
        "challenge": own,
        "invitation": invite(request, attempt.game, own),
    }
    if own and own.races.exists():
        page = racers(own)
        leader_duel = duel_with_leader(own, page)
        # Two friends who took up each other's challenges have one duel, which is shown once.
        context |= {"racers": page, "leader_duel": None if leader_duel == duel else leader_duel}
    return context
