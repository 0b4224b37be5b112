"""The named ways to make progress. The grader, the generator and hints all use these."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from games.engine.levels import Tier
from games.engine.techniques import (
    chains,
    colouring,
    fish,
    intersections,
    single_digit,
    singles,
    subsets,
    uniqueness,
    wings,
)
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step


class Technique(NamedTuple):
    name: str
    tier: Tier
    find: Callable[[Board], Step | None]


# Easiest first.
TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique("hidden_single", Tier.SINGLES, singles.hidden_single),
        Technique("naked_single", Tier.SINGLES, singles.naked_single),
        Technique("pointing", Tier.SUBSETS, intersections.pointing),
        Technique("claiming", Tier.SUBSETS, intersections.claiming),
        Technique("naked_pair", Tier.SUBSETS, partial(subsets.naked_subset, size=2)),
        Technique("hidden_pair", Tier.SUBSETS, partial(subsets.hidden_subset, size=2)),
        Technique("naked_triple", Tier.SUBSETS, partial(subsets.naked_subset, size=3)),
        Technique("hidden_triple", Tier.SUBSETS, partial(subsets.hidden_subset, size=3)),
        Technique("naked_quad", Tier.SUBSETS, partial(subsets.naked_subset, size=4)),
        Technique("hidden_quad", Tier.SUBSETS, partial(subsets.hidden_subset, size=4)),
        Technique("x_wing", Tier.PATTERNS, partial(fish.fish, size=2)),
        Technique("swordfish", Tier.PATTERNS, partial(fish.fish, size=3)),
        Technique("jellyfish", Tier.PATTERNS, partial(fish.fish, size=4)),
        Technique("skyscraper", Tier.PATTERNS, single_digit.skyscraper),
        Technique("two_string_kite", Tier.PATTERNS, single_digit.two_string_kite),
        Technique("empty_rectangle", Tier.PATTERNS, single_digit.empty_rectangle),
        Technique("xy_wing", Tier.PATTERNS, wings.xy_wing),
        Technique("xyz_wing", Tier.PATTERNS, wings.xyz_wing),
        Technique("w_wing", Tier.PATTERNS, wings.w_wing),
        Technique("unique_rectangle", Tier.PATTERNS, uniqueness.unique_rectangle),
        Technique("bug_plus_one", Tier.PATTERNS, uniqueness.bug_plus_one),
        Technique("simple_colouring", Tier.PATTERNS, colouring.simple_colouring),
        Technique("x_chain", Tier.CHAINS, chains.x_chain),
        Technique("xy_chain", Tier.CHAINS, chains.xy_chain),
        Technique("alternating_chain", Tier.CHAINS, chains.alternating_chain),
    )
}


def next_step(board: Board, techniques: Iterable[Technique] = TECHNIQUES.values()) -> Step | None:
    """A step of the easiest technique that has one. The board must have exactly one solution."""
    for technique in techniques:
        if step := technique.find(board):
            return step
    return None
