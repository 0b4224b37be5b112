"""The page of a game's review. It opens for whoever may see the replay."""

from dataclasses import asdict, dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.drawing import grid_rows
from games.learn.lessons import LESSONS
from games.learn.names import cell_code, technique_name
from games.models import Variant
from games.variants import shape_of
from progress.charts.review import review_chart
from progress.reviews.analysis import GameReview, review_of
from progress.reviews.record import record
from solves.replay import find_replay, timeline


@dataclass(frozen=True)
class Needed:
    """A technique that the game needs, and how many of its steps the easiest way takes."""

    name: str
    label: str
    count: int
    has_lesson: bool


@require_safe
@never_cache
def review(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = find_replay(current_player(request), pk)
    game, moves = attempt.game, timeline(attempt)
    found = review_of(attempt, moves)
    record(attempt, found)
    context = {
        "attempt": attempt,
        "review": found,
        "needed": _hardest_first(found),
        "mistakes": [
            (mistake, cell_code(mistake.cell, game.geometry)) for mistake in found.mistakes
        ],
        "stalled_ms": sum(stall.ms for stall in found.stalls),
        "has_digits": len(found.timeline) > 1,
        "chart": review_chart(found, attempt.clock_ms, game.blanks),
        "rows": grid_rows(game.puzzle, attempt.board, geometry=game.geometry),
        "for_variants": game.variant != Variant.CLASSIC,
        "game": {
            "shape": shape_of(game.geometry),
            "puzzle": game.puzzle,
            "answer": game.answer,
            "board": attempt.board,
            "elapsed_ms": attempt.clock_ms,
            "moves": moves,
            "timeline": [vars(moment) for moment in found.timeline],
            "stalls": [asdict(stall) for stall in found.stalls],
            "mistakes": [vars(mistake) for mistake in found.mistakes],
        },
    }
    return render(request, "progress/review.html", context)


def _hardest_first(found: GameReview) -> list[Needed]:
    return [
        Needed(name, technique_name(name), found.technique_counts[name], name in LESSONS)
        for name in reversed(found.techniques)
    ]
