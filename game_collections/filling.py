"""The ways to fill a collection: pasted links and puzzles, and games that are made for it.

Call them outside any transaction, since they grade or generate.
"""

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
from game_collections.models import MAX_GAMES
from games.engine.formats import Entry, read_text
from games.engine.formats.errors import BadInput
from games.entering import NotAPuzzle, TextTooLong
from games.lookup import CODE_IN_LINK, read_code
from games.models import CODE_ALPHABET, CODE_LENGTH, Game
from games.stock import make_unlisted_game
from solves.bringing import store_own_game
from solves.play.access import ATTEMPT_LINK, find_linked_game

MAX_PASTED_LENGTH = 200_000
MAX_NEW_GAMES = 30


class TooManyPasted(Refusal):
    code = "too_many_games"
    detail = _("A collection holds at most %(most)d puzzles, and this text has more.")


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
    lines = text.splitlines()
    links = {number: line for number, line in enumerate(lines, 1) if _is_ours(request, line)}
    rest = "\n".join("" if number in links else line for number, line in enumerate(lines, 1))
    entries = list(islice(read_text(rest), MAX_GAMES + 1))
    if links:
        entries = [one for one in entries if not (one.error and one.error.cause == "no_puzzles")]
    if len(links) + len(entries) > MAX_GAMES:
        raise TooManyPasted(most=MAX_GAMES)
    player = current_player(request)
    steps = [(number, partial(find_linked_game, player, link)) for number, link in links.items()]
    steps += [(entry.line, partial(_bring, request, entry)) for entry in entries]
    games = []
    for number, step in sorted(steps, key=lambda each: each[0]):
        take_turn()
        with _naming_line(number, len(steps) > 1):
            games.append(step())
    return games


def _is_ours(request: HttpRequest, line: str) -> bool:
    """Other sites have `/play/` in their links too, but with the puzzle in them."""
    code = read_code(line)
    if line.strip() == code:
        return len(code) == CODE_LENGTH and not code.strip(CODE_ALPHABET) and not code.isdecimal()
    hosts = {request.get_host(), urlsplit(public_link(request, "/").url).netloc}
    is_link = CODE_IN_LINK.search(line) or ATTEMPT_LINK.search(line)
    return bool(is_link) and any(host in line for host in hosts)


def _bring(request: HttpRequest, entry: Entry) -> Game:
    if entry.puzzle is None:
        raise NotAPuzzle(entry.error or BadInput("no_puzzles"))
    return store_own_game(request, entry, as_help=False)


@contextmanager
def _naming_line(number: int, is_one_of_many: bool) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, TooManyRequests) or not is_one_of_many:
            raise
        raise Refusal(_("Line %(line)d: %(reason)s"), line=number, reason=refusal) from refusal
