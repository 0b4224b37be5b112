"""The named ways to make progress. The grader, the generator and hints all use these."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from games.engine.geometry import Geometry
from games.engine.levels import Tier
from games.engine.techniques import basic, cages, chains, single_digit, uniqueness, wings
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step

Search = Callable[[Board], Iterator[Step]]


class Technique(NamedTuple):
    name: str
    tier: Tier
    search: Search
    # Where the grader leaves some of its forms to a harder technique, the search for the others.
    plain_search: Search | None = None

    def find(self, board: Board) -> Step | None:
        return next((self.plain_search or self.search)(board), None)


# Those of a game without cages, easiest first.
TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique("hidden_single", Tier.SINGLES, basic.hidden_singles),
        Technique("naked_single", Tier.SINGLES, basic.naked_singles),
        Technique("pointing", Tier.SUBSETS, basic.pointing_steps),
        Technique("claiming", Tier.SUBSETS, basic.claiming_steps),
        Technique("naked_pair", Tier.SUBSETS, partial(basic.naked_subsets, size=2)),
        Technique("hidden_pair", Tier.SUBSETS, partial(basic.hidden_subsets, size=2)),
        Technique("naked_triple", Tier.SUBSETS, partial(basic.naked_subsets, size=3)),
        Technique("hidden_triple", Tier.SUBSETS, partial(basic.hidden_subsets, size=3)),
        Technique("naked_quad", Tier.SUBSETS, partial(basic.naked_subsets, size=4)),
        Technique("hidden_quad", Tier.SUBSETS, partial(basic.hidden_subsets, size=4)),
        Technique("x_wing", Tier.PATTERNS, partial(single_digit.fishes, size=2)),
        Technique("swordfish", Tier.PATTERNS, partial(single_digit.fishes, size=3)),
        Technique("jellyfish", Tier.PATTERNS, partial(single_digit.fishes, size=4)),
        Technique("skyscraper", Tier.PATTERNS, single_digit.skyscrapers),
        Technique("two_string_kite", Tier.PATTERNS, single_digit.two_string_kites),
        Technique("empty_rectangle", Tier.PATTERNS, single_digit.empty_rectangles),
        Technique("xy_wing", Tier.PATTERNS, wings.xy_wings),
        Technique("xyz_wing", Tier.PATTERNS, wings.xyz_wings),
        Technique("w_wing", Tier.PATTERNS, wings.w_wings, wings.plain_w_wings),
        Technique(
            "unique_rectangle", Tier.PATTERNS, uniqueness.unique_rectangles, uniqueness.four_types
        ),
        Technique("bug_plus_one", Tier.PATTERNS, uniqueness.bug_plus_one_steps),
        Technique("simple_colouring", Tier.PATTERNS, single_digit.simple_colourings),
        Technique("x_chain", Tier.CHAINS, chains.x_chains, chains.short_x_chains),
        Technique("xy_chain", Tier.CHAINS, chains.xy_chains, chains.short_xy_chains),
        Technique("alternating_chain", Tier.CHAINS, chains.alternating_chains),
    )
}

_FOR_UNITS = tuple(TECHNIQUES.values())

# The two that place a cell's or a unit's last candidate. `Board.settled` makes them in bulk.
SINGLES = _FOR_UNITS[:2]

# Every technique of every variant, easiest first.
ALL_TECHNIQUES = {
    technique.name: technique
    for technique in (
        *SINGLES,
        Technique("cage_combinations", Tier.SINGLES, cages.cage_combination_steps),
        Technique("rule_of_45", Tier.SINGLES, cages.rule_of_45_steps),
        Technique("cage_locked", Tier.SUBSETS, cages.cage_locked_steps),
        *_FOR_UNITS[len(SINGLES) :],
    )
}


def _for_cages() -> Iterator[Technique]:
    """The rule of 45 gets harder as it leaves more cells over, so it comes once for each tier."""
    rule_before = {
        "cage_locked": Tier.SINGLES,
        "naked_triple": Tier.SUBSETS,
        "x_wing": Tier.PATTERNS,
    }
    for name, technique in ALL_TECHNIQUES.items():
        if name in rule_before:
            tier = rule_before[name]
            yield Technique("rule_of_45", tier, partial(cages.rule_of_45_steps, tier=tier))
        # Uniqueness is argued from the units alone, which do not settle a killer's solution.
        if name not in ("rule_of_45", "unique_rectangle", "bug_plus_one"):
            yield technique


_FOR_CAGES = tuple(_for_cages())


def techniques_for(geometry: Geometry) -> tuple[Technique, ...]:
    """Those that are sound on this geometry, easiest first."""
    return _FOR_CAGES if geometry.cages else _FOR_UNITS


def beyond_singles(geometry: Geometry) -> tuple[Technique, ...]:
    """Those to try on a settled board."""
    return techniques_for(geometry)[len(SINGLES) :]


def every_step(name: str, board: Board) -> Iterator[Step]:
    """All the steps of a technique, starting with the one that its `find` gives.

    They include forms that `find` leaves to a harder technique: grouped W-Wings, more unique
    rectangles, and X-chains and XY-chains of any length.
    The board must have one solution, and must not change meanwhile.
    """
    return ALL_TECHNIQUES[name].search(board)


def next_step(board: Board, techniques: Iterable[Technique] | None = None) -> Step | None:
    """A step of the easiest technique that has one. The board must have exactly one solution."""
    for technique in techniques_for(board.geometry) if techniques is None else techniques:
        if step := technique.find(board):
            return step
    return None
