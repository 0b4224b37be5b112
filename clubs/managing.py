"""What an owner changes about a club: its name, its invitation and its pinned game."""

import re
import unicodedata
from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.confusables import skeletons_of
from accounts.models import Player
from accounts.names import is_visible
from accounts.new_names import LISTED, has_refused_word
from accounts.words import Spellings
from clubs.access import lock_as_owner
from clubs.models import MAX_NAME_LENGTH, Club, Membership, new_invitation
from core.refusals import Invalid
from games.lookup import UnknownGame, find_game
from games.models import Game
from games.stock import MAX_DUPLICATES, CannotGenerate, generate_game, store
from games.variants import find_level_of, find_variant
from solves.models import Attempt
from solves.play.access import own_attempt

# These turn round the text that follows a name.
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

RECENT_GAMES = 8
# What the address bar holds during a game and after it.
ATTEMPT_LINK = re.compile(r"/(?:play|result)/([0-9]{1,18})/")


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.")
        raise Invalid("name", message, limit=MAX_NAME_LENGTH)
    if any(map(_is_control, name)):
        raise Invalid("name", _("A name cannot hold line breaks or invisible characters."))
    if not is_visible(name):
        raise Invalid("name", _("A name needs at least one visible character."))
    if has_refused_word(name):
        raise Invalid("name", str(LISTED))
    return name


def is_same_name(name: str, other: str) -> bool:
    """Another case, look-alike letters, or signs and numbers around it make no new name."""
    return Spellings(name).is_only(other) or not skeletons_of(name).isdisjoint(skeletons_of(other))


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in {"Cc", "Cs"}
        or unicodedata.bidirectional(char) in DIRECTION_CONTROLS
    )


@transaction.atomic
def rename(owner: Membership, name: str) -> None:
    name, club = clean_name(name), lock_as_owner(owner)
    if name != club.name and any(is_same_name(name, taken) for taken in club.refused_names):
        raise Invalid("name", _("An admin took that name from this club. Choose another."))
    Club.objects.filter(pk=club.pk).update(name=name)


@transaction.atomic
def renew_invitation(owner: Membership) -> None:
    club = lock_as_owner(owner)
    Club.objects.filter(pk=club.pk).update(invitation=new_invitation(), removed_ids=[])


@transaction.atomic
def pin(owner: Membership, game: Game | None) -> None:
    club = lock_as_owner(owner)
    if game and game.is_for_offline:
        raise Invalid(
            "game", _("A puzzle for offline play is never ranked, so it cannot be pinned.")
        )
    # Locked, since a curator may be scheduling the game as a daily just now.
    if game and Game.objects.select_for_update(no_key=True).get(pk=game.pk).is_secret:
        raise UnknownGame
    Club.objects.filter(pk=club.pk).update(pinned=game)


@transaction.atomic
def delete_club(owner: Membership) -> None:
    lock_as_owner(owner).delete()


def game_as_asked(player: Player, params: Mapping[str, str]) -> Game:
    """Call this outside any transaction, since it may generate."""
    if ("game" in params) == ("level" in params):
        raise Invalid("game", _("Give either a game or a level."))
    if "level" in params:
        variant = find_variant(params.get("variant"))
        level = find_level_of(variant, params["level"])
        # Unlisted, so that no member is dealt it by chance.
        for _try in range(MAX_DUPLICATES):
            game = store(generate_game(level, variant), Game.Status.UNLISTED)[0]
            # A small grid's new game may be one that the offline stock has already.
            if not game.is_for_offline:
                return game
        raise CannotGenerate
    text = params["game"].strip()
    if link := ATTEMPT_LINK.search(text):
        return find_game(own_attempt(player, int(link[1])).game.code)
    return find_game(text)


def recent_attempts(player: Player) -> list[Attempt]:
    """The player's latest attempts, one for each game."""
    latest = Attempt.objects.filter(player=player).select_related("game").order_by("-pk")
    latest = latest.exclude(game__status=Game.Status.OFFLINE)
    by_game: dict[int, Attempt] = {}
    for attempt in latest[:RECENT_GAMES]:
        by_game.setdefault(attempt.game_id, attempt)
    return list(by_game.values())
