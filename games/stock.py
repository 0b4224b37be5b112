"""Makes games by the site's rules, and keeps them."""

from collections.abc import Container, Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from core.gate import take_turn
from core.jobs import short_write
from core.refusals import Refusal
from games.engine import generator
from games.engine.errors import ImpossibleRules
from games.engine.levels import RULES_OF, LevelRules
from games.engine.practice import practice_game, variant_needing
from games.models import Game, VariantLevel
from games.signals import games_moved

OFFLINE_POOL_LIMIT = 1000  # of each variant and level
# A small grid has few games. After this many in a row that are stored already, none is left.
MAX_DUPLICATES = 25


class CannotGenerate(Refusal):
    status = 409
    code = "impossible_rules"
    detail = _("No game meets this level’s rules. Ask the site’s admin to change them.")


def site_rules(variant: str) -> tuple[LevelRules, ...]:
    """In rising order. A level that no curator has changed has the engine's rules."""
    rows = VariantLevel.objects.filter(variant=variant, edited=True)
    edited = {row.level_id: row.rules() for row in rows}
    return tuple(edited.get(rules.name, rules) for rules in RULES_OF[variant])


def store(
    generated: generator.GeneratedGame, status: str = Game.Status.PUBLISHED
) -> tuple[Game, bool]:
    """Returns the game, and whether it is new."""
    return Game.objects.get_or_create(
        puzzle=generated.puzzle,
        variant=generated.geometry.variant,
        layout=generated.geometry.layout,
        defaults={
            "seed": generated.seed,
            "level_id": generated.level,
            "answer": generated.answer,
            "generator_version": generator.VERSION,
            "grader_version": generator.VERSION,
            "score": generated.score,
            "hardest": generated.hardest,
            "status": status,
        },
    )


def generate_game(level: str, variant: str) -> generator.GeneratedGame:
    """Call this outside any transaction: the search must not hold the database."""
    take_turn()
    seed, rules = generator.new_seed(), site_rules(variant)
    try:
        return generator.generate(level, seed, rules, generator.PATIENCE, str(variant))
    except ImpossibleRules as error:
        raise CannotGenerate from error


def make_game(level: str, variant: str) -> Game:
    return store(generate_game(level, variant))[0]


def make_unlisted_game(level: str, variant: str, other_than: Container[Game] = ()) -> Game:
    """One that nobody is dealt by chance. Call this outside any transaction."""
    for _try in range(MAX_DUPLICATES):
        game = store(generate_game(level, variant), Game.Status.UNLISTED)[0]
        # A small grid's new game may be one that the site has already.
        if not (game.is_for_offline or game.is_secret or game in other_than):
            return game
    raise CannotGenerate


def make_practice_game(technique: str) -> Game:
    """A game that needs this technique. It is never dealt. Call this outside any transaction."""
    take_turn()
    rules = site_rules(variant_needing(technique))
    generated = practice_game(technique, generator.new_seed(), rules)
    return store(generated, Game.Status.UNLISTED)[0]


def offline_pool(level: str, variant: str) -> QuerySet[Game]:
    return Game.objects.filter(level=level, variant=variant, status=Game.Status.OFFLINE)


def grow_offline_pool(level: str, variant: str) -> bool:
    """Adds a game that the site has never had, if it can. Call this outside any transaction."""
    if offline_pool(level, variant).count() >= OFFLINE_POOL_LIMIT:
        return False
    try:
        tries = (generate_game(level, variant) for _try in range(MAX_DUPLICATES))
        return any(store(generated, Game.Status.OFFLINE)[1] for generated in tries)
    except CannotGenerate:
        return False


@short_write()
def move_games(ids: Iterable[int], level: str, *, curated: bool) -> None:
    moved = list(ids)
    Game.objects.filter(pk__in=moved).update(level=level, level_curated=curated)
    games_moved.send(Game, ids=moved)
