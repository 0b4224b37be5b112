"""Making a challenge, finding one, and taking it up."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.prepared import Prepared, Slot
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


_RACED = Prepared(lambda: _challenges().filter(races__attempt=Slot("attempt")))


def raced_by(attempt: Attempt) -> Challenge | None:
    """The challenge that the attempt took up, unless a guest's merge made it the player's own."""
    challenge = _RACED.first(attempt=attempt.pk)
    return challenge if challenge and challenge.attempt.player_id != attempt.player_id else None


@transaction.atomic
def take_up(player: Player, challenge: Challenge) -> tuple[Attempt, bool]:
    """Starts or resumes the game as a race. An attempt keeps the first ghost that it was given."""
    attempt, new = start_game(player, challenge.attempt.game)
    # Locked, because the sender may be deleting their account just now.
    if not Challenge.objects.select_for_update(no_key=True).filter(pk=challenge.pk).first():
        raise UnknownChallenge
    if challenge.attempt.player_id != player.pk:
        Race.objects.get_or_create(attempt=attempt, defaults={"challenge": challenge})
    return attempt, new


def _challenges() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("attempt__game", "attempt__player__user")
