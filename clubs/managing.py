"""What an owner changes about a club: its name, its invitation and its pinned game."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.confusables import skeletons_of
from accounts.models import Player
from accounts.new_names import clean_words
from accounts.words import Spellings
from clubs.access import lock_as_leader, lock_as_owner
from clubs.models import MAX_NAME_LENGTH, Club, Membership, new_invitation
from core.refusals import Invalid
from game_collections.access import find_collection
from games.lookup import UnknownGame, find_game, read_code
from games.models import Game
from games.stock import make_unlisted_game
from games.variants import find_level_of, find_variant
from solves.play.access import find_linked_game


def clean_name(text: str) -> str:
    return clean_words("name", text, MAX_NAME_LENGTH)


def is_same_name(name: str, other: str) -> bool:
    """Another case, look-alike letters, or signs and numbers around it make no new name."""
    return Spellings(name).is_only(other) or not skeletons_of(name).isdisjoint(skeletons_of(other))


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
def pin(leader: Membership, game: Game | None) -> None:
    club = lock_as_leader(leader)
    if game and game.is_for_offline:
        raise Invalid(
            "game", _("A puzzle for offline play is never ranked, so it cannot be pinned.")
        )
    if game:
        lock_unless_secret(game)
    club.assignments.filter(collection=None).exclude(game=game).delete()
    if game:
        club.assignments.get_or_create(game=game)


def lock_unless_secret(game: Game) -> None:
    """A curator may be scheduling it as a daily just now."""
    current = Game.objects.select_for_update(no_key=True).filter(pk=game.pk).first()
    if current is None or current.is_secret:
        raise UnknownGame


@transaction.atomic
def unpin(leader: Membership, code: str) -> bool:
    """Whether no pin is left. The game is named, so that a stale page spares a later pin."""
    pins = lock_as_leader(leader).assignments.filter(collection=None)
    pins.filter(game__code=read_code(code)).delete()
    return not pins.exists()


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
        return make_unlisted_game(level, variant)
    return game_at_link(player, params["game"])


def game_at_link(player: Player, link: str) -> Game:
    """A puzzle with a name is passed around as a collection of one."""
    if "/collections/" not in link:
        return find_linked_game(player, link)
    games = find_collection(link).games()
    if len(games) != 1:
        reason = _("This link has %(count)d puzzles. Give the link of one of them.")
        raise Invalid("game", reason, count=len(games))
    return find_game(games[0].code)
