"""Changing a level's rules: a trial and a preview first, then moving the stored games in steps.

The games that are still misplaced are the cursor, so anyone can carry on moving at any time.
"""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from math import isqrt
from time import thread_time
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from core.jobs import JobType, State, short_write
from curation.changes import RETIRE, move_to, solves_affected
from curation.history import record, stand_in
from curation.rule_history import Rules, keep_change
from curation.steps import one_step
from games.drawing import Cell, grid_rows
from games.engine.blanking import groups_of
from games.engine.errors import ImpossibleRules
from games.engine.generator import GeneratedGame, generate
from games.engine.grid import BLANK
from games.engine.levels import LEVELS_OF, LevelRules
from games.learn.names import technique_name
from games.models import Game, LevelName, VariantLevel
from games.regrade import CHUNK, misplaced
from games.stock import move_games, site_rules
from solves.models import Attempt

# So many seeds must give a game within the generator's plain limit of work, and only one other
# may fail. The site searches `generator.PATIENCE` times as long. So whatever the rules, the chance
# that they pass this and then fail a given start is below one in a million.
TRIAL_GAMES = 8
# How many of them the preview shows.
SAMPLES = 3
# Processor time for one level's trial, so a busy server refuses no more than an idle one.
SAMPLE_SECONDS = 10
# A move costs by its players, whose best times are worked out again.
ATTEMPTS_A_BATCH = 50


class Trial(NamedTuple):
    samples: tuple[GeneratedGame, ...] = ()
    refusal: ImpossibleRules | None = None


class Sample(NamedTuple):
    level: str
    rows: list[list[Cell]]
    blanks: int
    score: int
    hardest: str


class Move(NamedTuple):
    source: str
    target: str
    games: int
    solves: int


class Preview(NamedTuple):
    samples: list[Sample]
    moves: list[Move]
    # The ids of the games that would still be dealt, though the rules make none like them.
    outdated: Sequence[int] = ()

    @property
    def games(self) -> int:
        return sum(move.games for move in self.moves)

    @property
    def solves(self) -> int:
        return sum(move.solves for move in self.moves)


def trial_of(edited: str, rules: tuple[LevelRules, ...], variant: str) -> Trial:
    """Tries the higher levels too if the edit changes which puzzles are left for them."""
    saved = site_rules(variant)
    before, after = ([(each.tier, each.ceiling) for each in one] for one in (saved, rules))
    return try_rules(edited, rules, variant, alone=before == after)


@lru_cache(maxsize=16)
def try_rules(edited: str, rules: tuple[LevelRules, ...], variant: str, *, alone: bool) -> Trial:
    """Generates for higher levels too, since a level's rules can take all the puzzles of another.

    The seeds are fixed, so a save gets the verdict that its preview got. Nothing is stored.
    """
    names = [level.name for level in rules]
    higher = [] if alone else names[names.index(edited) + 1 :]
    try:
        games = _trial_games(edited, rules, variant)
        for level in higher:
            _trial_games(level, rules, variant)
    except ImpossibleRules as error:
        return Trial(refusal=error.with_traceback(None))
    return Trial(tuple(games[:SAMPLES]))


def _trial_games(level: str, rules: Sequence[LevelRules], variant: str) -> list[GeneratedGame]:
    deadline = thread_time() + SAMPLE_SECONDS
    games: list[GeneratedGame] = []
    for number in range(TRIAL_GAMES + 1):
        if number - len(games) > 1 or thread_time() > deadline:
            break
        try:
            games.append(generate(level, f"trial {number}", rules, variant=variant))
        except ImpossibleRules:
            if not games:
                raise
        if len(games) == TRIAL_GAMES:
            return games
    raise ImpossibleRules.because(level, "too_rare")


def pending(variant: str) -> Preview:
    """The moves that the saved rules still call for."""
    return Preview([], _moves(site_rules(variant), variant))


def preview(edited: str, rules: tuple[LevelRules, ...], variant: str) -> Preview:
    samples = [_sample(game) for game in trial_of(edited, rules, variant).samples]
    return Preview(samples, _moves(rules, variant), _outdated(edited, rules, variant))


def preview_all(rules: Rules, variant: str) -> Preview:
    """With one sample of each level that they change. May raise `ImpossibleRules`."""
    samples = []
    for new in _changed(site_rules(variant), rules):
        trial = trial_of(new.name, rules, variant)
        if trial.refusal:
            raise trial.refusal
        samples.append(_sample(trial.samples[0]))
    return Preview(samples, _moves(rules, variant), outdated_by(rules, variant))


def _changed(before: Rules, after: Rules) -> list[LevelRules]:
    return [new for old, new in zip(before, after, strict=True) if old != new]


def outdated_by(rules: Rules, variant: str) -> list[int]:
    changed = _changed(site_rules(variant), rules)
    return [pk for level in changed for pk in _outdated(level.name, rules, variant)]


def _sample(game: GeneratedGame) -> Sample:
    rows = grid_rows(game.puzzle, geometry=game.geometry)
    return Sample(
        game.level, rows, game.puzzle.count(BLANK), game.score, technique_name(game.hardest)
    )


@transaction.atomic
def replace_rules(user: User, variant: str, before: Rules, after: Rules) -> bool:
    """False, and nothing is saved, unless the rules are still `before`."""
    VariantLevel.objects.fill_in()
    rows = VariantLevel.objects.filter(variant=variant).order_by("pk")
    levels = {level.level_id: level for level in rows.select_for_update(no_key=True)}
    if site_rules(variant) != before:
        return False
    changed = _changed(before, after)
    for rules in changed:
        for name, value in asdict(rules).items():
            if name != "name":
                setattr(levels[rules.name], name, value)
        levels[rules.name].save()
    record(user, [levels[rules.name] for rules in changed], "rules_replaced")
    keep_change(variant, before, after)
    return True


def _outdated(edited: str, rules: Sequence[LevelRules], variant: str) -> list[int]:
    """Among the games that would be at the edited level once the rules are saved."""
    old, new = (
        next(one for one in each if one.name == edited) for each in (site_rules(variant), rules)
    )
    at_level = Q(level=edited, variant=variant)
    for target, games in misplaced(rules, variant).items():
        moving = Q(pk__in=games.values("pk"))
        at_level = at_level | moving if target == edited else at_level & ~moving
    dealt = RETIRE.allowed(Game.objects.dealable().filter(at_level)).order_by("pk")
    rows = dealt.values_list("pk", "puzzle", "score", "seed")
    return [pk for pk, puzzle, score, seed in rows if _is_outdated(puzzle, score, seed, old, new)]


def _is_outdated(puzzle: str, score: int, seed: str, old: LevelRules, new: LevelRules) -> bool:
    """It breaks a rule that it kept. An imported game was never held to the others."""
    blanks = puzzle.count(BLANK)
    # A game of ours may have been made under still earlier blanks.
    had_blanks = blanks == old.blanks or bool(seed and new.blanks)
    return (
        (had_blanks and blanks != new.blanks)
        or (old.aims_at(score) and not new.aims_at(score))
        or (_has_symmetry(puzzle, old) and not _has_symmetry(puzzle, new))
    )


def _has_symmetry(puzzle: str, rules: LevelRules) -> bool:
    groups = groups_of(rules.symmetry, isqrt(len(puzzle)))
    return all(len({puzzle[cell] == BLANK for cell in group}) == 1 for group in groups)


def _moves(rules: Sequence[LevelRules], variant: str) -> list[Move]:
    moves = []
    for target, games in misplaced(rules, variant).items():
        sources = dict(games.values_list("level").annotate(Count("pk")))
        for source in LevelName.values:
            if source in sources:
                leaving, _returning = solves_affected(move_to(target), games.filter(level=source))
                moves.append(Move(source, target, sources[source], leaving))
    return moves


def games_waiting(variant: str) -> int:
    return sum(games.count() for games in misplaced(site_rules(variant), variant).values())


def advance(user: User, variant: str) -> int:
    """Moves the variant's games for one step, and returns how many."""
    return sum(one_step(iter(lambda: _move_batch(user, variant), 0)))


def _move_batch(user: User, variant: str) -> int:
    for level in LEVELS_OF[variant]:
        # The search may read every game, so it comes before the write, which checks again.
        while ids := list(_bound_for(level, variant).values_list("pk", flat=True)[:CHUNK]):
            with short_write():
                if batch := _next_batch(_bound_for(level, variant).filter(pk__in=ids)):
                    move_games([game.pk for game in batch], level, curated=False)
                    record(user, batch, "moved_by_rules", level=level)
                    return len(batch)
    return 0


def _bound_for(level: str, variant: str) -> QuerySet[Game]:
    return misplaced(site_rules(variant), variant)[level]


def _next_batch(games: QuerySet[Game]) -> list[Game]:
    # Locked, so that a level which a curator is setting right now is not overwritten.
    candidates = list(games.select_for_update(no_key=True)[:CHUNK])
    played = Attempt.objects.filter(game__in=candidates).values_list("game")
    attempts = dict(played.annotate(Count("pk")))
    total = 0
    for position, game in enumerate(candidates):
        total += attempts.get(game.pk, 0)
        if total > ATTEMPTS_A_BATCH:
            return candidates[: position or 1]
    return candidates


def _retire_some(user_id: int, game_ids: list[int]) -> State | None:
    # The history needs a user, and a deleted curator's entries go to the stand-in.
    user = User.objects.filter(pk=user_id).first() or stand_in()
    RETIRE.make(user, game_ids[:CHUNK])
    return {"user_id": user_id, "game_ids": game_ids[CHUNK:]} if game_ids[CHUNK:] else None


RETIRE_GAMES = JobType("retire_games", _retire_some)
