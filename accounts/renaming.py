"""Choosing a new name, for a player who has been told to."""

from typing import cast

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.adapter import AccountAdapter
from accounts.confusables import skeletons_of
from accounts.models import NAME_TAKEN, Player, User
from accounts.names import name_key
from accounts.new_names import claim_name
from accounts.restrictions import Banned
from accounts.signals import renamed
from core.refusals import Invalid, NotAuthenticated, Refusal


class RenameNotAsked(Refusal):
    status = 409
    code = "rename_not_asked"
    detail = _("Your name stays as it is: nobody is asking you to choose a new one.")


@transaction.atomic
def choose_name(player: Player, name: str) -> User:
    """Sending the chosen name again changes nothing, so a lost reply is safe."""
    player.lock()
    user = User.objects.filter(player=player).first()
    if user is None:
        raise NotAuthenticated
    if player.banned:
        raise Banned
    old_name = user.username
    if not player.must_rename:
        if User.normalize_username(name) != old_name:
            raise RenameNotAsked
        return user
    if name_key(name) == user.name_key or _bare_skeletons(name) & _bare_skeletons(old_name):
        raise Invalid("username", _("That is the name that has to change. Choose another."))
    try:
        user.username = cast(AccountAdapter, get_adapter()).clean_username(name, leave_out=user)
        with transaction.atomic():
            user.save(update_fields=["username"])
            claim_name(user)
    except ValidationError as error:
        raise Invalid("username", error.messages[0]) from None
    except IntegrityError:
        # Someone else has taken the name since it was checked.
        raise Invalid("username", NAME_TAKEN) from None
    player.user, player.must_rename = user, False
    player.save(update_fields=["must_rename"])
    renamed.send(Player, player=player, old_name=old_name)
    return user


def _bare_skeletons(name: str) -> set[str]:
    """A dot or a space more does not make another name."""
    return skeletons_of("".join(filter(str.isalnum, name)) or name)
