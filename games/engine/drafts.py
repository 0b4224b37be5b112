"""Makes puzzles for a level to choose from, and counts the work that they take."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from games.engine.blanking import Blanking, Group, blank_out
from games.engine.chance import random_answer
from games.engine.geometry import CLASSIC, FIXED, Geometry
from games.engine.grader import Outline, grade_outline, outline
from games.engine.jigsaws import random_jigsaw
from games.engine.killer import making
from games.engine.killer.grading import grade_progress, solve_by_logic
from games.engine.levels import Grade, LevelRules, Tier
from games.engine.search import Budget
from games.engine.techniques import TECHNIQUES

# A unit of work is roughly 0.1 ms.
_STEP_WORK = {Tier.SINGLES: 1, Tier.SUBSETS: 2, Tier.PATTERNS: 5, Tier.CHAINS: 12}
_PASS_WORK = {4: 2, 6: 4, 9: 16}
_SCORE_WORK = {4: 3, 6: 6, 9: 15}
_LAYOUT_WORK = 60
_KILLER_WORK = 250
# A puzzle whose proof needs more guesses than this is seldom one that the tier solves.
_MAX_GUESSES = {Tier.SUBSETS: 4, Tier.PATTERNS: 6, Tier.CHAINS: 16}
# The search needs more guesses on irregular regions than the techniques' difficulty suggests.
_MAX_JIGSAW_GUESSES = {Tier.SUBSETS: 4, Tier.PATTERNS: 12, Tier.CHAINS: 24}
# A jigsaw's layout costs more than a try, so it serves for several.
_TRIES_PER_LAYOUT = 8


class Draft(NamedTuple):
    """A proper puzzle. Its tier is None if the level's techniques do not solve it."""

    puzzle: str
    answer: str
    geometry: Geometry
    tier: Tier | None
    # The score is dear, and the tier alone rules out most drafts.
    grade: Callable[[], Grade]


class Drafts:
    """Each try blanks an answer, and yields the proper puzzles that it meets."""

    def __init__(self, variant: str, rules: LevelRules, random: Random) -> None:
        self.variant = variant
        self.rules = rules
        self.random = random
        self.geometry = FIXED.get(variant, CLASSIC)
        self.answer = ""
        self.work = self.tries = 0

    def next_try(self) -> Iterator[Draft]:
        """A later draft of one try has fewer givens than an earlier one."""
        self.tries += 1
        if self.variant == "killer":
            return self._with_cages()
        if self.variant != "jigsaw":
            self.answer = random_answer(self.random, self.geometry)
        elif self.tries % _TRIES_PER_LAYOUT == 1:
            self.geometry, self.answer = random_jigsaw(self.random)
            self.work += _LAYOUT_WORK
        paths = self._at_random() if self.variant == "classic" else self._within_tier()
        return map(self._draft, paths)

    def _draft(self, path: Outline) -> Draft:
        def grade() -> Grade:
            self.work += _SCORE_WORK[path.geometry.size]
            return grade_outline(path)

        return Draft(path.puzzle, self.answer, path.geometry, path.tier, grade)

    def _with_cages(self) -> Iterator[Draft]:
        self.work += _KILLER_WORK
        if made := making.draft(self.rules, self.random):
            puzzle, answer, geometry = made
            progress = solve_by_logic(puzzle, geometry, self.rules.tier)
            grade = partial(grade_progress, puzzle, progress)
            yield Draft(puzzle, answer, geometry, progress.tier, grade)

    def _at_random(self) -> Iterator[Outline]:
        """Techniques solve most classic puzzles, so blanking need only keep one solution."""
        blanks = self.rules.blanks
        # The first 45 blanks or so need no search, and each one after that needs more.
        self.work += 16 if blanks is None else min(max(blanks - 41, 4), 16)
        if puzzle := blank_out(self.answer, blanks, self.rules.symmetry, self.random, CLASSIC):
            yield self._outline(puzzle)

    def _within_tier(self) -> Iterator[Outline]:
        """Elsewhere most would be too hard, so a given goes only if the tier can do without."""
        rules = self.rules
        blanking = Blanking(self.answer, rules.symmetry, self.random, self.geometry)
        self.work += _PASS_WORK[self.geometry.size]
        max_guesses = _MAX_JIGSAW_GUESSES if self.variant == "jigsaw" else _MAX_GUESSES
        paths: list[Outline] = []

        def tier_solves(state: int, group: Group) -> bool:
            # Some techniques take it for granted that there is one solution, so that comes first.
            self.work += 1
            if not blanking.stays_unique(state, group, Budget(max_guesses[rules.tier])):
                return False
            paths.append(self._outline(blanking.puzzle(without=group)))
            return paths[-1].tier is not None

        def solvable(state: int, group: Group) -> bool:
            if not blanking.cover.settle(state)[0]:
                return True
            return tier_solves(state, group)

        is_harder = rules.tier > Tier.SINGLES
        # A set number of blanks may be so low that singles alone would always reach it.
        allows = solvable if is_harder and rules.blanks else blanking.singles_solve
        if puzzle := blanking.run(allows, rules.blanks):
            yield self._outline(puzzle)
        if is_harder and rules.blanks is None:
            for _group in blanking.steps(tier_solves):
                yield paths[-1]

    def _outline(self, puzzle: str) -> Outline:
        highest = self.rules.tier
        path = outline(puzzle, highest, self.geometry)
        self.work += sum(_STEP_WORK[TECHNIQUES[step.technique].tier] for step in path.steps)
        self.work += _STEP_WORK[highest] if path.tier is None else 0
        return path
