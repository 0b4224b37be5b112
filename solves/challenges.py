"""Challenges: making one, inviting a friend, taking it up, and how the races went."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import transaction
from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown
from accounts.restrictions import NotForPupils
from core.links import Link, public_link
from core.paging import Page, take_page
from core.refusals import NotFound, Refusal
from games.lookup import find_game
from games.models import Game, LevelName, Variant
from games.variants import RULES
from solves.models import OPEN, RANKED, Attempt, Challenge, Race, Status
from solves.play.start import start_game
from solves.templatetags.attempts import clock


class UnknownChallenge(NotFound):
    code = "unknown_challenge"
    detail = _("There is no such challenge. Its link may be cut short, or its sender has left.")


class NotSolved(Refusal):
    status = 409
    code = "not_solved"
    detail = _("Only a solved game can be sent as a challenge.")


class NoRace(NotFound):
    code = "no_race"
    detail = _("This game was not started from a challenge.")


class NoResult(Refusal):
    status = 409
    code = "no_result"
    detail = _("You have not finished a first try at this puzzle, so there is no result to enter.")


class InAnotherChallenge(Refusal):
    status = 409
    code = "in_another_challenge"
    detail = _("Your result is in another challenge. To be listed here too, start this one.")


def challenge_of(attempt: Attempt) -> Challenge:
    """A solve has one challenge, however often it is shared."""
    if attempt.status != Status.SOLVED:
        raise NotSolved
    challenge = Challenge.objects.get_or_create(attempt=attempt)[0]
    challenge.attempt = attempt
    return challenge


def find_challenge(token: str, game: Game | None = None) -> Challenge:
    plausible = token.isascii() and token.isalnum()
    challenge = _challenges().filter(token=token.lower()).first() if plausible else None
    if challenge is None or (game and challenge.attempt.game_id != game.pk):
        raise UnknownChallenge
    # A challenge reaches no game that its plain link would not.
    challenge.attempt.game = game or find_game(challenge.attempt.game.code)
    return challenge


def raced_by(attempt: Attempt) -> Challenge | None:
    """The challenge that the attempt took up, unless a guest's merge made it the player's own."""
    # Most attempts are no race, and the second query is dear to build.
    if not Race.objects.filter(attempt=attempt).exists():
        return None
    challenge = _challenges().filter(races__attempt=attempt).first()
    return challenge if challenge and challenge.attempt.player_id != attempt.player_id else None


def first_goes_at(player: Player | OuterRef, game: int | OuterRef) -> QuerySet[Attempt]:
    """The first of these stands for a player who meets a challenge with the game behind them."""
    return Attempt.objects.over().first_goes().filter(player=player, game=game).order_by("pk")


@transaction.atomic
def take_up(player: Player, challenge: Challenge, *, relaxed: bool = False) -> tuple[Attempt, bool]:
    """Starts or resumes the game as a race. An attempt keeps the first ghost that it was given."""
    attempt, new = start_game(player, challenge.attempt.game, relaxed=relaxed)
    _join(attempt, challenge)
    if attempt.second_go and (first_go := first_goes_at(player, attempt.game_id).first()):
        _join(first_go, challenge)
    return attempt, new


@transaction.atomic
def enter_result(player: Player, challenge: Challenge) -> Attempt:
    """Takes a challenge up with the first go at its game, which is over already."""
    if player.is_pupil:
        raise NotForPupils
    player.lock()
    first_go = first_goes_at(player, challenge.attempt.game_id).first()
    if first_go is None:
        raise NoResult
    _join(first_go, challenge)
    is_listed = challenge.races.filter(attempt__player=player).exists()
    if not is_listed and challenge.attempt.player_id != player.pk:
        raise InAnotherChallenge
    return first_go


def _join(attempt: Attempt, challenge: Challenge) -> None:
    # Locked, because the sender may be deleting their account just now.
    if not Challenge.objects.select_for_update(no_key=True).filter(pk=challenge.pk).first():
        raise UnknownChallenge
    # Everyone with the link sees who raced, so a pupil only plays the game.
    if challenge.attempt.player_id != attempt.player_id and not attempt.player.is_pupil:
        Race.objects.get_or_create(attempt=attempt, defaults={"challenge": challenge})


def _challenges() -> QuerySet[Challenge]:
    on_show = Challenge.objects.filter(shown("attempt__player__"))
    return on_show.select_related("attempt__game", "attempt__player__user")


def racers(challenge: Challenge, number: int = 1) -> Page[Attempt]:
    """Ranked solves by time, then unranked ones, then those still playing or given up."""
    return take_page(_results(challenge.pk, challenge.attempt.player_id), number)


def _results(challenge: int, sender: int) -> QuerySet[Attempt]:
    """Whoever raced with the answer known is listed with their first go instead."""
    first_go = first_goes_at(OuterRef("attempt__player"), OuterRef("attempt__game")).values("pk")
    standing = Case(When(attempt__second_go=False, then="attempt"), default=Subquery(first_go[:1]))
    group = Case(
        When(RANKED, then=0),
        When(status=Status.SOLVED, then=1),
        When(status__in=OPEN, then=2),
        default=3,
    )
    return (
        Attempt.objects.filter(
            pk__in=Race.objects.filter(challenge=challenge).values_list(standing)
        )
        .filter(shown("player__"))
        .exclude(player=sender)
        .select_related("player__user")
        .order_by(group, "clock_ms", "pk")
    )


@dataclass(frozen=True)
class Duel:
    """Two attempts at one game that are over, as the player of `mine` sees them."""

    mine: Attempt
    theirs: Attempt

    @property
    def sides(self) -> tuple[Attempt, Attempt]:
        return self.mine, self.theirs

    @property
    def winner(self) -> Attempt | None:
        """Nobody in a tie, or if the better result is unranked."""
        first, second = sorted(self.sides, key=_seconds)
        return first if first.counts and _seconds(first) < _seconds(second) else None

    @property
    def verdict(self) -> str:
        mine, theirs = _seconds(self.mine), _seconds(self.theirs)
        if any(side.status != Status.SOLVED for side in self.sides):
            return gettext("Only one of you solved it.")
        if mine == theirs:
            return gettext("It’s a tie.")
        gap = {"time": clock(int(abs(mine - theirs)) * 1000)}
        if self.winner is None and mine < theirs:
            return gettext("You were %(time)s faster, but your time is unranked.") % gap
        if self.winner is None:
            return gettext("They were %(time)s faster, but their time is unranked.") % gap
        if self.winner == self.mine:
            return gettext("You won by %(time)s.") % gap
        return gettext("You lost by %(time)s.") % gap


def duel_of(race: Attempt, challenge: Challenge) -> Duel | None:
    """The racer beside the sender, with the go that `racers` lists for them."""
    mine = first_goes_at(race.player, race.game_id).first() if race.second_go else race
    return Duel(mine, challenge.attempt) if mine and not mine.is_open else None


def duel_with_leader(challenge: Challenge, page: Page[Attempt]) -> Duel | None:
    """The sender beside the best who took it up."""
    over = (attempt for attempt in page.items if not attempt.is_open)
    leader = next(over, None) if page.number == 1 else None
    return Duel(challenge.attempt, leader) if leader else None


def _seconds(attempt: Attempt) -> float:
    """Whole seconds, so that the verdict agrees with the times on show."""
    return attempt.clock_ms // 1000 if attempt.status == Status.SOLVED else float("inf")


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
        return gettext("%(level)s Sudoku. Can you solve it?") % {"level": level}
    values = {"level": level, "time": clock(challenge.attempt.clock_ms)}
    if challenge.attempt.ranked:
        return gettext("%(level)s in %(time)s. Can you beat it?") % values
    return gettext("%(level)s in %(time)s, unranked. Can you beat it?") % values
