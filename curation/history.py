"""Keeps the admin's history when an account in it is deleted. The account's name goes."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.stand_in import STAND_IN_KEY, STAND_IN_NAME


@receiver(pre_delete, sender=User)
def keep_history(instance: User, **_: Any) -> None:
    """Django's entries must each have a user, and would be deleted with this one."""
    entries = LogEntry.objects.filter(user=instance)
    if not entries.exists():
        return
    # If this is the stand-in itself, it makes way for a new one.
    leaving = User.objects.filter(pk=instance.pk, name_key=STAND_IN_KEY)
    leaving.update(username=f"{STAND_IN_NAME} old", name_key=f"{STAND_IN_KEY} OLD")
    entries.update(user=_stand_in())


def _stand_in() -> User:
    new = User(
        username=STAND_IN_NAME, name_key=STAND_IN_KEY, password=make_password(None), is_active=False
    )
    # Saving it would work its key out from its name.
    User.objects.bulk_create([new], ignore_conflicts=True)
    user = User.objects.get(username=STAND_IN_NAME)
    Player.objects.get_or_create(user=user, defaults={"private": True})
    return user
