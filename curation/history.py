"""When a player is deleted, their reports go, and the admin's history stays without their name."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.names import STAND_IN_KEY, STAND_IN_NAME
from contests.history import entrants_of
from curation.models import Complaint, HiddenNickname, Report


def entries_about(*models: type[Model]) -> QuerySet[LogEntry]:
    types = ContentType.objects.get_for_models(*models).values()
    return LogEntry.objects.filter(content_type__in=types)


def forget_reports(player: Player) -> None:
    """What was said about them goes, and so does what they said. Others' complaints stay."""
    Report.objects.about(player).delete()
    Report.objects.filter(entrant__in=entrants_of(player)).delete()
    HiddenNickname.objects.filter(entrant__in=entrants_of(player)).delete()
    if player.is_guest:
        return
    entries_about(Player).filter(object_id=str(player.pk)).update(object_repr=STAND_IN_NAME)
    entries_about(User).filter(object_id=str(player.user_id)).update(object_repr=STAND_IN_NAME)
    own = Complaint.objects.filter(reporter=player)
    if reports := list(own.values_list("report", flat=True)):
        own.delete()
        Report.objects.filter(pk__in=reports, complaints=None).delete()


@receiver(pre_delete, sender=User)
def keep_history(instance: User, **_: Any) -> None:
    """Django's entries must each have a user, and would be deleted with this one."""
    entries = LogEntry.objects.filter(user=instance)
    if not entries.exists():
        return
    # If this is the stand-in itself, it makes way for a new one.
    leaving = User.objects.filter(pk=instance.pk, name_key=STAND_IN_KEY)
    leaving.update(username=f"{STAND_IN_NAME} old", name_key=f"{STAND_IN_KEY} OLD")
    entries.update(user=stand_in())


def stand_in() -> User:
    new = User(
        username=STAND_IN_NAME, name_key=STAND_IN_KEY, password=make_password(None), is_active=False
    )
    # Saving it would work its key out from its name.
    User.objects.bulk_create([new], ignore_conflicts=True)
    user = User.objects.get(username=STAND_IN_NAME)
    Player.objects.get_or_create(user=user, defaults={"private": True})
    return user
