"""Real games for the demo, from seeds that begin with `demo`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from random import Random

from games.engine.generator import PATIENCE, generate
from games.engine.levels import LEVELS_OF
from games.models import CODE_ALPHABET, CODE_LENGTH, Daily, Game, LevelName, Variant
from games.stock import site_rules, store

OTHER_KINDS = [
    (variant, level)
    for variant, levels in LEVELS_OF.items()
    for level in levels
    if variant != Variant.CLASSIC
]
CLASSIC_GAMES_FOR_ANOTHER = 20


@dataclass
class Shelf:
    """The classic games to deal at each level, the dailies, and the other variants' games."""

    dealable: dict[str, list[Game]] = field(default_factory=dict)
    dailies: dict[tuple[date, str], Game] = field(default_factory=dict)
    others: list[Game] = field(default_factory=list)

    def size(self, count: int, days: int) -> int:
        """How many games `stock` yields."""
        others = count // CLASSIC_GAMES_FOR_ANOTHER * len(OTHER_KINDS)
        return (count + days) * len(LevelName) + others

    def stock(self, count: int, days: list[date], made: datetime, seed: str) -> Iterator[Game]:
        """Makes `count` games a level, every day's dailies and a few others, yielding each."""
        rules = {variant: site_rules(variant) for variant in LEVELS_OF}

        def make(level: str, name: object, status: str, variant: str = "classic") -> Game:
            generated = generate(level, f"demo:{seed}:{name}", rules[variant], PATIENCE, variant)
            game, new = store(generated, status)
            if new:
                code = Random(f"code:{level}:{game.seed}").choices(CODE_ALPHABET, k=CODE_LENGTH)
                game.code, game.created_at = "".join(code), made
                game.save(update_fields=["code", "created_at"])
            return game

        for level in LevelName.values:
            for number in range(count):
                game = make(level, number, Game.Status.PUBLISHED)
                self.dealable.setdefault(level, []).append(game)
                yield game
            for number, day in enumerate(days):
                daily = Daily.objects.filter(date=day, level=level).first()
                if daily is None:
                    game = make(level, f"daily:{number}", Game.Status.UNLISTED)
                    daily = Daily.objects.create(date=day, level_id=level, game=game)
                Game.objects.filter(daily=daily, status=Game.Status.RESERVED).update(
                    status=Game.Status.UNLISTED
                )
                self.dailies[day, level] = daily.game
                yield daily.game
        for variant, level in OTHER_KINDS:
            for number in range(count // CLASSIC_GAMES_FOR_ANOTHER):
                self.others.append(
                    make(level, f"{variant}:{number}", Game.Status.PUBLISHED, variant)
                )
                yield self.others[-1]
