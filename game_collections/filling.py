"""The ways to fill a collection: pasted links and puzzles, and games that are made for it.

Call them outside any transaction, since they grade or generate.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.players import current_player
from core.gate import take_turn
from core.links import public_link
from core.refusals import Refusal, TooManyRequests
from game_collections.access import find_collection
from game_collections.editing import TooManyGames, check_size
from game_collections.models import MAX_GAMES
from games.engine.formats import Entry, read_text
from games.engine.formats.errors import BadInput
from games.entering import NotAPuzzle, TextTooLong
from games.lookup import find_game
from games.models import CODE_ALPHABET, CODE_LENGTH, Game
from games.stock import make_unlisted_game
from solves.bringing import store_as_seen
from solves.play.access import ATTEMPT_LINK, find_linked_game

MAX_PASTED_LENGTH = 200_000
MAX_NEW_GAMES = 30
_CODE = re.compile(f"(?![0-9]+$)[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
# A link that is cut short still counts, so that it is refused and not skipped.
_LINK = re.compile(
    rf"(?:/(?:g|own|collections)/|/print/\?game=)(?P<code>\w{{1,{CODE_LENGTH}}})\b"
    rf"|{ATTEMPT_LINK.pattern}"
)


def new_games(variant: str, level: str, count: int, beside: list[Game]) -> list[Game]:
    """Nobody has seen them, so the owner can play them ranked too."""
    games: list[Game] = []
    for _game in range(count):
        games.append(make_unlisted_game(level, variant, other_than=[*beside, *games]))
    return games


def pasted_games(request: HttpRequest, text: str) -> list[Game]:
    """The site's own links and codes, and puzzles in any readable form, in the text's order."""
    if len(text) > MAX_PASTED_LENGTH:
        raise TextTooLong(limit=MAX_PASTED_LENGTH)
    take_turn()
    steps, rest = [], []
    for number, line in enumerate(text.splitlines(), 1):
        links = _own_links(request, line)
        steps += [(number, partial(_linked_games, request, link)) for link in links]
        rest.append("" if links else line)
    for entry in islice(read_text("\n".join(rest)), MAX_GAMES + 1):
        if not (steps and entry.error and entry.error.cause == "no_puzzles"):
            steps.append((entry.line, partial(_bring, request, entry)))
    if len(steps) > MAX_GAMES:
        raise TooManyGames(
            _("A collection holds at most %(most)d puzzles, and this text has more."),
            most=MAX_GAMES,
        )
    games: list[Game] = []
    for number, step in sorted(steps, key=lambda each: each[0]):
        take_turn()
        with _naming_line(number, len(steps) > 1):
            games += step()
        check_size(len(set(games)))
    return games


def _own_links(request: HttpRequest, line: str) -> list[str]:
    """The site's links on a line, or its codes if it has nothing else."""
    words = re.findall(r"\w+", line.lower())
    if words and all(_CODE.fullmatch(word) for word in words):
        return words
    hosts = {request.get_host(), urlsplit(public_link(request, "/").url).netloc}
    # Other sites have addresses like that of an attempt, but a code is ours under any host name.
    is_here = any(host in line for host in hosts)
    return [link[0] for link in _LINK.finditer(line) if link["code"] or is_here]


def _linked_games(request: HttpRequest, link: str) -> list[Game]:
    if link.startswith("/collections/"):
        return [find_game(game.code) for game in find_collection(link).games()]
    return [find_linked_game(current_player(request), link)]


def _bring(request: HttpRequest, entry: Entry) -> list[Game]:
    if entry.puzzle is None:
        raise NotAPuzzle(entry.error or BadInput("no_puzzles"))
    return [store_as_seen(request, entry)]


@contextmanager
def _naming_line(number: int, is_one_of_many: bool) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, TooManyRequests) or not is_one_of_many:
            raise
        raise Refusal(_("Line %(line)d: %(reason)s"), line=number, reason=refusal) from refusal
