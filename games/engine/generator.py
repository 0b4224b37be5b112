"""Makes games to order. The same variant, level, seed, rules and VERSION give the same game."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from games.engine.blanking import Blanking, Group, blank_out, groups_of
from games.engine.chance import random_answer, random_jigsaw
from games.engine.cover import Budget
from games.engine.errors import ImpossibleRules
from games.engine.geometry import CLASSIC, FIXED, Geometry
from games.engine.grader import Outline, grade_outline, outline
from games.engine.killer import making
from games.engine.killer.grading import grade_progress, solve_by_logic
from games.engine.levels import RULES_OF, SYMMETRIES, Grade, LevelRules, Tier, level_of
from games.engine.techniques import TECHNIQUES

# Raise it with any change that makes a seed give another game or score.
VERSION = 2

# Work is counted and not timed, so that a seed has the same outcome on every machine. A unit is
# roughly 0.1 ms. Cheap tries use few units, so a narrow rule gets all the tries that fit.
MAX_WORK = 16_000
# Rules that are known to give games get this many times the work, since a seed can be unlucky.
PATIENCE = 20
# For one solution a classic needs 17 givens, and the small grids 4 and 8.
# Without cages, any 9 by 9 grid needs eight different digits.
MAX_BLANKS_OF = {
    "classic": 64,
    "4x4": 12,
    "6x6": 28,
    "diagonal": 73,
    "jigsaw": 73,
    "killer": 81,
}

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


@dataclass(frozen=True)
class GeneratedGame:
    seed: str
    level: str
    puzzle: str
    answer: str
    score: int
    hardest: str
    geometry: Geometry


def new_seed() -> str:
    return secrets.token_hex(16)


def generate(
    level: str,
    seed: str,
    rules: Sequence[LevelRules] | None = None,
    patience: float = 1,
    variant: str = "classic",
) -> GeneratedGame:
    """A game with one solution that the level's techniques solve. May raise ImpossibleRules.

    `rules` are the variant's, by default those in RULES_OF.
    More `patience` only makes it search on for longer, so it changes no seed's game.
    """
    if variant not in RULES_OF:
        raise ValueError(f"There is no variant {variant!r}. They are {', '.join(RULES_OF)}.")
    rules = RULES_OF[variant] if rules is None else rules
    wanted = _rules_of(level, rules)
    _check_rules(wanted, variant)
    random = Random(f"{level}:{seed}" if variant == "classic" else f"{variant}:{level}:{seed}")
    drafts = Drafts(variant, wanted, random)
    puzzles = 0
    scores = []
    while drafts.work < MAX_WORK * patience:
        for draft in drafts.next_try():
            puzzles += 1
            if draft.tier is None or _belongs_lower(draft.tier, wanted, rules):
                continue
            grade = draft.grade()
            if wanted.admits(grade) and level_of(grade, rules) == level:
                if wanted.aims_at(grade.score):
                    found = draft.puzzle, draft.answer, grade.score, grade.hardest, draft.geometry
                    return GeneratedGame(seed, level, *found)
                scores.append(grade.score)
                if grade.score > wanted.min_score:
                    # It is too hard already, and the rest of this try has even fewer givens.
                    break
    raise _why_none(wanted, drafts.tries, puzzles, scores)


def _belongs_lower(tier: Tier, wanted: LevelRules, rules: Sequence[LevelRules]) -> bool:
    """Whether a lower level takes such a puzzle whatever its score, which spares scoring it."""
    lower = rules[: rules.index(wanted)]
    return any(tier <= level.tier and level.ceiling is None for level in lower)


def _rules_of(level: str, rules: Sequence[LevelRules]) -> LevelRules:
    by_name = {each.name: each for each in rules}
    if level not in by_name:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(by_name)}.")
    return by_name[level]


def _check_rules(rules: LevelRules, variant: str) -> None:
    if rules.symmetry not in SYMMETRIES:
        raise ImpossibleRules.because(rules.name, "unknown_symmetry", symmetry=rules.symmetry)
    if rules.blanks is not None:
        if not 1 <= rules.blanks <= MAX_BLANKS_OF[variant]:
            raise ImpossibleRules.because(rules.name, "blanks_range", most=MAX_BLANKS_OF[variant])
        groups = groups_of(rules.symmetry, FIXED.get(variant, CLASSIC).size)
        if rules.blanks % min(map(len, groups)):
            raise ImpossibleRules.because(rules.name, "odd_blanks")
    if rules.max_score is not None and rules.min_score > rules.max_score:
        raise ImpossibleRules.because(rules.name, "above_highest")
    if rules.ceiling is not None and rules.min_score > rules.ceiling:
        raise ImpossibleRules.because(rules.name, "above_ceiling")


def _why_none(rules: LevelRules, tries: int, puzzles: int, scores: list[int]) -> ImpossibleRules:
    because = ImpossibleRules.because
    if scores:
        return because(rules.name, "scores_missed", least=min(scores), most=max(scores))
    if puzzles:
        return because(rules.name, "other_levels", count=puzzles)
    if rules.blanks:
        return because(rules.name, "blanks_missed", count=tries, blanks=rules.blanks)
    return because(rules.name, "no_draft", count=tries)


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
