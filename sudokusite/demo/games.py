"""Real games for the demo, from seeds that begin with `demo`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from random import Random

from games.engine.generator import PATIENCE, generate
from games.models import CODE_ALPHABET, CODE_LENGTH, Daily, Game, LevelName
from games.stock import site_rules, store


@dataclass
class Shelf:
    """The games to deal at each level, and the dailies."""

    dealable: dict[str, list[Game]] = field(default_factory=dict)
    dailies: dict[tuple[date, str], Game] = field(default_factory=dict)

    def stock(self, count: int, days: list[date], made: datetime, seed: str) -> Iterator[Game]:
        """Makes `count` games a level and every day's dailies, yielding each."""
        rules = site_rules()

        def make(level: str, name: object, status: str) -> Game:
            game, new = store(generate(level, f"demo:{seed}:{name}", rules, PATIENCE), status)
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
