from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.drawing import grid_rows
from games.learn.catalogue import course_of, killer_topics, topics
from games.learn.diagram import draw
from games.learn.examples import example_geometry, worked_example
from games.learn.words import explain, inferences
from games.lookup import find_technique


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
    context = {
        "topic": course[place],
        "previous": course[place - 1] if place else None,
        "next": course[place + 1] if place + 1 < len(course) else None,
        "explanation": explain(example.step, geometry),
        "diagram": draw(example, geometry),
        "inferences": inferences(example.step, geometry),
        "rows": grid_rows(example.puzzle, example.grid, example.candidates, geometry=geometry),
    }
    return render(request, "learn/technique.html", context)
