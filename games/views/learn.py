from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.drawing import grid_rows
from games.learn.catalogue import topics
from games.learn.diagram import draw
from games.learn.examples import worked_example
from games.learn.words import explain, inferences
from games.lookup import find_technique


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/index.html", {"topics": topics()})


@require_safe
def technique(request: HttpRequest, name: str) -> HttpResponse:
    example = worked_example(find_technique(name))
    course = topics()
    place = [topic.technique for topic in course].index(name)
    context = {
        "topic": course[place],
        "previous": course[place - 1] if place else None,
        "next": course[place + 1] if place + 1 < len(course) else None,
        "explanation": explain(example.step),
        "diagram": draw(example),
        "inferences": inferences(example.step),
        "rows": grid_rows(example.puzzle, example.grid, example.candidates),
    }
    return render(request, "learn/technique.html", context)
