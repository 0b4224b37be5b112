"""Chooses games for paper, which marks them as seen, and lays them out with their answer keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.models import Player
from core.gate import MAX_WAIT_SECONDS, Busy, take_turn
from core.jobs import short_write
from core.limits import charge_storage
from core.links import public_link, qr_svg
from core.refusals import Forbidden, Invalid
from game_collections.access import find_collection
from game_collections.editing import charge_for, clean, create_collection
from game_collections.models import Collection
from games.drawing import Cell, grid_rows
from games.lookup import UnknownGame, find_game, read_code
from games.models import Game, Variant, new_code
from games.stock import MAX_DUPLICATES, CannotGenerate, generate_game, store
from games.variants import RULES, kind_label, shape_of
from solves.copies import refuse_copy_of_open_game
from solves.models import Seen
from solves.play.access import starter
from solves.play.start import mark_seen

SHEET_SIZES = (1, 2, 4, 6)
MAX_PAGES = 30
# A row of `Seen`, with its indexes.
SEEN_BYTES = 75

ANSWERS_ON_A_PAGE = 6
# Their rules name only what they add to the classic one.
ON_TOP_OF_CLASSIC = (Variant.DIAGONAL, Variant.KILLER)


def choose_games(
    request: HttpRequest | Request, params: dict[str, Any]
) -> tuple[list[Game], Collection | None]:
    """New games are kept as a collection. Call this outside any transaction: it may generate."""
    collection = None
    if "level" in params:
        take_turn()
        player, wanted = starter(request), params["count"] * params.get("pages", 1)
        kind = params.get("variant", Variant.CLASSIC), params["level"]
        while len(games := _in_stock(player, *kind, wanted)) < wanted:
            _fill_stock(player, *kind, wanted)
        charge_for(request, games)
        collection = create_collection(player, _words(params["title"], *kind), games)
    elif "collection" in params:
        take_turn()
        collection = find_collection(params["collection"])
        # One by one, since any of them may be a copy of a game that is in a contest just now.
        games = [find_game(game.code) for game in collection.games()]
        check_pages(len(games), params["count"])
        player = starter(request)
    else:
        games = [find_game(params["game"])]
        player = starter(request)
    charge_storage(request, SEEN_BYTES * len(games))
    mark_printed(player, games, answers=params.get("answers", False))
    return games, collection


def _words(title: str, variant: str, level: str) -> dict[str, str]:
    """Paper takes any title, or none. A collection does not."""
    try:
        return clean({"title": title})
    except Invalid:
        return {"title": _("Worksheet: %(kind)s") % {"kind": kind_label(variant, level)}}


def check_pages(games: int, on_a_page: int) -> None:
    if games > on_a_page * MAX_PAGES:
        message = _("A worksheet has at most %(most)s pages. Put more puzzles on each.")
        raise Invalid("count", message, most=MAX_PAGES)


def mark_printed(player: Player, games: Sequence[Game], *, answers: bool) -> None:
    if answers:
        for game in games:
            refuse_copy_of_open_game(player, game)
    mark_seen(player, [game.pk for game in games], with_answer=answers)


def _fill_stock(player: Player, variant: str, level: str, wanted: int) -> None:
    """Counts before each game, since others may be filling the same stock. What is made stays."""
    waited, duplicates = 0.0, 0
    while _unseen(player, variant, level)[:wanted].count() < wanted:
        if waited > MAX_WAIT_SECONDS:
            raise Busy
        if duplicates == MAX_DUPLICATES:
            raise CannotGenerate
        generated = generate_game(level, variant)
        with short_write():
            duplicates = 0 if store(generated)[1] else duplicates + 1
        waited += take_turn()


def _unseen(player: Player, variant: str, level: str) -> QuerySet[Game]:
    seen = Seen.objects.filter(player=player, game=OuterRef("pk"))
    return Game.objects.dealable().filter(~Exists(seen), variant=variant, level=level)


def _in_stock(player: Player, variant: str, level: str, most: int) -> list[Game]:
    """As in dealing: from a random code on, and first those that others have played."""
    unseen, point = _unseen(player, variant, level), new_code()
    games: list[Game] = []
    for played, side in product((True, False), ("code__gte", "code__lt")):
        # `played__in` is an equality in SQL, without which SQLite cannot seek in the index.
        some = unseen.filter(played__in=[played], **{side: point}).order_by("code")
        games += some[: most - len(games)]
    # A game that someone starts between two of those queries is found by both.
    return list(dict.fromkeys(games))


def printed_games(player: Player | None, codes: Sequence[str], *, answers: bool) -> list[Game]:
    """A sheet's games again, for a player who has been marked as seeing all that it shows."""
    codes = [read_code(code) for code in codes]
    found = Game.objects.reachable().in_bulk(codes, field_name="code")
    if not found.keys() >= set(codes):
        raise UnknownGame
    seen = Seen.objects.filter(player=player, game__in=found.values()) if player else None
    if seen is None or seen.count() < len(found):
        raise Forbidden(_("This sheet is someone else’s. Make your own on the print page."))
    if answers and seen.filter(with_answer=False).exists():
        raise Forbidden(_("This sheet was made without answers. Go back to it and add them."))
    return [found[code] for code in codes]


def sheet_path(games: Sequence[Game], params: Mapping[str, Any]) -> str:
    query = {
        "games": ",".join(game.code for game in games),
        "count": params["count"] if params["pages"] > 1 or "collection" in params else "",
        "title": params["title"],
        "name_line": int(params["name_line"]),
        "answers": int(params["answers"]),
    }
    given = {name: value for name, value in query.items() if value}
    return f"{reverse('sheet')}?{urlencode(given, safe=',')}"


def describe_printed(
    request: HttpRequest | Request, game: Game, *, with_answer: bool = False
) -> dict[str, Any]:
    return {
        "code": game.code,
        "level": game.level_id,
        "puzzle": game.puzzle,
        "answer": game.answer if with_answer else None,
        "url": public_link(request, game.get_absolute_url()).url,
        **shape_of(game.geometry),
    }


@dataclass(frozen=True)
class Figure:
    number: int  # the same on a puzzle and on its answer
    game: Game
    url: str = ""  # A puzzle has one, and an answer has none.

    @property
    def label(self) -> str:
        return kind_label(self.game.variant, self.game.level_id)

    @property
    def rows(self) -> list[list[Cell]]:
        # Drawing a whole worksheet takes seconds, so others may go between its grids.
        take_turn()
        game = self.game
        digits = None if self.url else game.answer
        return grid_rows(game.puzzle, digits, geometry=game.geometry)

    @property
    def qr(self) -> str:
        return self.url and qr_svg(self.url, _("QR code for this game’s link"))


@dataclass(frozen=True)
class Page:
    figures: Sequence[Figure]
    places: int
    is_key: bool

    @property
    def rules(self) -> list[str]:
        """All of them, since whoever is handed the page may never have seen a Sudoku."""
        variants = [Variant(figure.game.variant) for figure in self.figures]
        is_mixed = len(set(variants)) > 1
        if any(variant in ON_TOP_OF_CLASSIC for variant in variants):
            variants.insert(0, Variant.CLASSIC)
        sentence = _("%(variant)s: %(rule)s") if is_mixed else "%(rule)s"
        return [
            sentence % {"variant": variant.label, "rule": RULES[variant]}
            for variant in dict.fromkeys(variants)
        ]


def puzzle_pages(request: HttpRequest, games: Sequence[Game], places: int) -> list[Page]:
    figures = [
        Figure(number, game, public_link(request, game.get_absolute_url()).url)
        for number, game in enumerate(games, 1)
    ]
    return _pages(figures, places, is_key=False)


def key_pages(games: Sequence[Game]) -> list[Page]:
    figures = [Figure(number, game) for number, game in enumerate(games, 1)]
    return _pages(figures, ANSWERS_ON_A_PAGE, is_key=True)


def _pages(figures: Sequence[Figure], places: int, *, is_key: bool) -> list[Page]:
    starts = range(0, len(figures), places)
    return [Page(figures[start : start + places], places, is_key) for start in starts]
