"""Reads all that is known of a player and a game in one query.

It is plain SQL because every finish runs it, and the ORM takes longer to build it than to run it.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import connection

from ratings.belief import Tally
from ratings.curve import Curve

QUERY = """
    SELECT c.intercept, c.slope, CAST(c.level_scores AS text),
        p.solves, p.weight, p.total, p.revision, g.solves, g.weight, g.total, g.revision
    FROM (SELECT 1) AS one
    LEFT JOIN ratings_calibration c ON c.variant = %s
    LEFT JOIN ratings_rating p ON p.player_id = %s
    LEFT JOIN ratings_gameestimate g ON g.game_id = %s
"""


@dataclass(frozen=True, slots=True)
class Known:
    curve: Curve
    player: Tally
    player_revision: int
    game: Tally
    game_revision: int
    # The variant has no curve of its own yet, so no time that `curve` gives may be relied on.
    is_guess: bool = False


def known(
    player_id: int | None = None, game_id: int | None = None, variant: str = "classic"
) -> Known:
    is_classic = variant == "classic"
    with connection.cursor() as cursor:
        cursor.execute(QUERY, [variant, player_id, game_id])
        intercept, slope, level_scores, *learned = cursor.fetchone()
    curve = Curve(intercept, slope, json.loads(level_scores)) if level_scores else Curve()
    row = [value or 0 for value in learned]
    is_guess = not (is_classic or level_scores)
    return Known(curve, Tally(*row[:3]), row[3], Tally(*row[4:7]), row[7], is_guess)


def curves_of(variants: Iterable[str]) -> dict[str, Curve]:
    """One query for each variant, however often it is named."""
    return {variant: known(variant=variant).curve for variant in set(variants)}
