"""Making a challenge, finding one, and taking it up."""

from django.db import transaction
from django.db.models import OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown
from core.refusals import NotFound, Refusal
from games.lookup import find_game
from games.models import Game
from solves.models import Attempt, Challenge, Race, Status
from solves.play.start import start_game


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
    detail = _("You have no first go at this game that is over, so there is no result to enter.")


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
    if challenge.attempt.player_id != attempt.player_id:
        Race.objects.get_or_create(attempt=attempt, defaults={"challenge": challenge})


def _challenges() -> QuerySet[Challenge]:
    on_show = Challenge.objects.filter(shown("attempt__player__"))
    return on_show.select_related("attempt__game", "attempt__player__user")
