"""Finds a level or a game by what a player sent."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import unquote

from django.utils.translation import gettext_lazy as _

from core.gate import take_turn
from core.refusals import NotFound
from games.engine import copies
from games.engine.geometry import Geometry
from games.engine.techniques import ALL_TECHNIQUES
from games.models import Game, LevelName

# A field for a code has room for a link, with what chat apps add to one.
MAX_LINK_LENGTH = 2000
# Where the site's addresses hold a code: a game's pages, its API calls and the print page.
CODE_IN_LINK = re.compile(r"(?:/(?:g|own|games)/|[?&]games?=)([a-z0-9]+)")
# What comes along with a code that was copied from a sentence, or typed in groups.
NOT_OF_A_CODE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff\-/.,;:!\"'`<>()“”‘’。]")
# A search for one 9×9 game's givens takes milliseconds, so only so many games get one.
MAX_SEARCHED_GAMES = 50


class UnknownLevel(NotFound):
    code = "unknown_level"
    detail = _("There is no such level. The levels are: %(levels)s.")


class UnknownGame(NotFound):
    code = "unknown_game"
    detail = _("There is no game with this code. Check that the link is whole.")


class GameInContest(UnknownGame):
    code = "game_in_contest"
    detail = _("This game is in a contest. It opens when the contest ends.")


class UnknownTechnique(NotFound):
    code = "unknown_technique"
    detail = _("There is no technique with this name.")


def find_technique(name: str) -> str:
    if name not in ALL_TECHNIQUES:
        raise UnknownTechnique
    return name


def find_level(name: str) -> LevelName:
    if name not in LevelName.values:
        raise UnknownLevel(levels=", ".join(LevelName.values))
    return LevelName(name)


def read_code(text: str) -> str:
    """The code in what someone typed or pasted: in any case, with spaces, or as a link.

    It is empty if the text cannot hold one.
    """
    plain = unicodedata.normalize("NFKC", unquote(text[:MAX_LINK_LENGTH])).lower()
    linked = CODE_IN_LINK.findall(plain)
    code = linked[-1] if linked else NOT_OF_A_CODE.sub("", plain)
    return code if code.isascii() and code.isalnum() else ""


def find_game(code: str) -> Game:
    """Takes whatever `read_code` does. A scheduled daily is found from its day on."""
    game = Game.objects.reachable().filter(code=read_code(code)).first()
    if game is None:
        in_contest = Game.objects.in_contest().filter(code=read_code(code)).exists()
        raise GameInContest if in_contest else UnknownGame
    # Only a game that someone brought can be a copy. Its answer shows that, unless it is small.
    if not game.seed:
        searched = 0 if game.size == 9 else MAX_SEARCHED_GAMES
        if any(originals_of(game.puzzle, game.geometry, game.answer, contest_games(), searched)):
            raise GameInContest
    game.end_reservation()
    return game


def refuse_until_contest_ends(game: Game) -> None:
    """For a caller that has reached the game by something other than its code."""
    if game.in_contest:
        raise GameInContest


def contest_games() -> list[Game]:
    """Those of the running contests, newest first. Nobody has seen the others' digits."""
    return list(Game.objects.in_contest().filter(played=True).order_by("-pk"))


def originals_of(
    grid: str,
    geometry: Geometry,
    answer: str,
    games: Iterable[Game],
    searched: int = MAX_SEARCHED_GAMES,
) -> Iterator[Game]:
    """The games of which a grid is a copy, or nearly one. Its answer is "" unless it has one.

    Every game's answer and layout are compared, and the givens of the first `searched`.
    """
    for number, game in enumerate(game for game in games if game.size == geometry.size):
        # Our own answers and regions are random. Other makers use one for many puzzles.
        is_ours = bool(game.seed)
        is_copy = (is_ours and copies.same_answer(answer, game.answer)) or (
            (is_ours or geometry.cages) and copies.same_layout(game.geometry, geometry)
        )
        if not is_copy and number < searched:
            alike, known = game.geometry == geometry, game.answer if is_ours else ""
            is_copy = _search(grid, game.puzzle, known, is_proper=bool(answer), alike=alike)
        if is_copy:
            yield game


@lru_cache(maxsize=4096)
def _search(grid: str, puzzle: str, answer: str, *, is_proper: bool, alike: bool) -> bool:
    """Whether a grid copies a puzzle. `answer` is the puzzle's, if the site made it."""
    take_turn()
    if len(grid) < 81:
        return (
            copies.count_lacking(grid, puzzle) == 0
            or copies.small_grid_holds(grid, puzzle)
            or (is_proper and copies.small_grid_holds(puzzle, grid))
            or (bool(answer) and copies.nearly_fits(grid, answer))
        )
    if (alike or _tells(puzzle)) and copies.GivensFinder(grid).finds(puzzle):
        return True
    if answer:
        # With a wrong digit it has no answer to compare, and its verdict would point at that digit.
        return not is_proper and copies.nearly_fits(grid, answer)
    # The answer cannot tell, so a puzzle made of only some of the givens is sought.
    return is_proper and (alike or _tells(grid)) and copies.GivensFinder(puzzle).finds(grid)


def _tells(puzzle: str) -> bool:
    """Whether a 9×9 has enough givens to be known by them, without its layout."""
    return copies.count_givens(puzzle) >= copies.TELLING_GIVENS
