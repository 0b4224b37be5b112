"""The lessons' pages, and the route of the one-page Sudoku that this site grew from."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.gate import take_turn
from games.drawing import grid_rows
from games.engine.classic import classic_game
from games.learn.catalogue import course_of, example_geometry, killer_topics, topics, worked_example
from games.learn.diagram import draw
from games.learn.words import explain, inferences
from games.lookup import find_technique

HEADERS = {
    "Cache-Control": "no-cache, no-store, max-age=0, must-revalidate",
    "Expires": "Fri, 01 Jan 1990 00:00:00 GMT",
}


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(
        request, "learn/index.html", {"topics": topics(), "killer_topics": killer_topics()}
    )


@require_safe
def technique(request: HttpRequest, name: str) -> HttpResponse:
    example = worked_example(find_technique(name))
    course, geometry = course_of(name), example_geometry(name)
    place = [topic.technique for topic in course].index(name)
    notes = example.candidates if example.has_candidates else [()] * len(example.grid)
    context = {
        "topic": course[place],
        "previous": course[place - 1] if place else None,
        "next": course[place + 1] if place + 1 < len(course) else None,
        "explanation": explain(example.step, geometry),
        "diagram": draw(example, geometry),
        "has_candidates": example.has_candidates,
        "inferences": inferences(example.step, geometry),
        "rows": grid_rows(example.puzzle, example.grid, notes, geometry=geometry),
    }
    return render(request, "learn/technique.html", context)


def classic_script(request: HttpRequest) -> HttpResponse:
    """Hands out the answer too, so these games are never stored or ranked."""
    take_turn()
    try:
        level = int(request.GET.get("level", ""))
    except ValueError:
        level = 0
    puzzle, answer = classic_game(level if level in (1, 2) else 0, secrets.randbits(128))
    body = f'{{answer:"{answer}",puzzle:"{puzzle}"}}'
    return HttpResponse(body, content_type="text/javascript", headers=HEADERS)
