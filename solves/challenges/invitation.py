"""What is sent to a friend: a link, a line to go with it, and a picture."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from core.links import Link, public_link
from games.models import Game, LevelName, Variant
from games.variants import RULES
from solves.models import Challenge
from solves.templatetags.clock import clock


@dataclass(frozen=True)
class Invitation:
    link: Link
    line: str
    picture_path: str
    picture_url: str


def invite(request: HttpRequest, game: Game, challenge: Challenge | None = None) -> Invitation:
    # The language is in the address, because a chat app fetches the picture without cookies.
    query = {"lang": get_language()} | ({"c": challenge.token} if challenge else {})
    picture = f"{reverse('share_picture', args=[game.code])}?{urlencode(query)}"
    return Invitation(
        link=public_link(request, (challenge or game).get_absolute_url()),
        line=_line(game, challenge),
        picture_path=picture,
        picture_url=public_link(request, picture).url,
    )


def kind_in_words(game: Game) -> str:
    """Such as "Hard Killer", to stand before "Sudoku". Classic goes without saying."""
    level = str(LevelName(game.level_id).label)
    if game.variant == Variant.CLASSIC:
        return level
    words = {"level": level, "variant": Variant(game.variant).label}
    return pgettext("before “Sudoku”", "%(level)s %(variant)s") % words


def rule_to_tell(game: Game) -> str:
    """Empty for classic, which whoever follows a link is taken to know."""
    return "" if game.variant == Variant.CLASSIC else str(RULES[Variant(game.variant)])


def _line(game: Game, challenge: Challenge | None) -> str:
    level = kind_in_words(game)
    if challenge is None:
        return _("%(level)s Sudoku. Can you solve it?") % {"level": level}
    values = {"level": level, "time": clock(challenge.attempt.clock_ms)}
    if challenge.attempt.ranked:
        return _("%(level)s in %(time)s. Can you beat it?") % values
    return _("%(level)s in %(time)s, unranked. Can you beat it?") % values
