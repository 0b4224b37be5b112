"""The route of the one-page Sudoku that this site grew from."""

import secrets

from django.http import HttpRequest, HttpResponse

from core.gate import take_turn
from games.engine.classic import classic_game

HEADERS = {
    "Cache-Control": "no-cache, no-store, max-age=0, must-revalidate",
    "Expires": "Fri, 01 Jan 1990 00:00:00 GMT",
}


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
