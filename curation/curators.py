"""The Curators group, its rights, and what a curator must leave to the others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps.registry import Apps
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.db.models.signals import m2m_changed, post_migrate, pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy

from accounts.models import Player, User
from clubs.models import Club, Membership
from contests.models import Entrant
from curation.models import GrantedRight, Report
from game_collections.models import Collection
from solves.models import Attempt

GROUP = "Curators"
APPS = ("accounts", "curation", "games", "ratings", "solves")
# Of the accounts app, curators get only the refused words.
WITHHELD = Q(content_type__app_label="accounts") & ~Q(content_type__model="refusedword")
MODERATE = "curation.moderate"
DECIDE_SOLVES = "solves.change_attempt"
YOUR_OWN = gettext_lazy("this is about you, so another curator has to decide.")
# Marks a user object that has just stopped being staff by leaving the group.
JUST_LEFT = "_left_curators"


@dataclass
class Recusal:
    """Holds the rows that are about this curator, as long as someone else has the right too."""

    curator: User
    right: str

    def __contains__(self, row: Model | None) -> bool:
        return self._is_about_them(row) and self._has_colleague

    def _is_about_them(self, row: Model | None) -> bool:
        match row:
            case Player():
                return row.user_id == self.curator.pk
            case Attempt() | Entrant():
                return row.player_id == self.curator.player.pk
            case Collection():
                return row.owner_id == self.curator.player.pk
            case Club():
                return row.pk in self._owned_clubs
            case Report():
                return self._is_about_them(row.club or row.entrant or row.accused)
        return False

    @cached_property
    def _owned_clubs(self) -> set[int]:
        owned = Membership.objects.filter(player__user=self.curator, is_owner=True)
        return set(owned.values_list("club", flat=True))

    @cached_property
    def _has_colleague(self) -> bool:
        entitled = ModelBackend().with_perm(self.right).filter(is_staff=True, player__banned=False)
        return entitled.exclude(pk=self.curator.pk).exists()


@receiver(post_migrate)
def grant_permissions(app_config: Any, using: str, apps: Apps | None = None, **_: Any) -> None:
    """Grants each right once, so that one which an admin takes away stays off.

    It runs after each app, since its permissions may not exist before its own turn.
    """
    # `migrate APP` may have stopped short of the tables that this needs.
    has_tables = apps is None or "grantedright" in apps.all_models["curation"]
    if app_config.label not in APPS or not has_tables:
        return
    create_permissions(app_config, verbosity=0, using=using)
    with transaction.atomic():
        group, _created = Group.objects.get_or_create(name=GROUP)
        granted = GrantedRight.objects.filter(group=group).values("permission")
        rights = Permission.objects.filter(content_type__app_label=app_config.label)
        new = list(rights.exclude(WITHHELD).exclude(pk__in=granted))
        group.permissions.add(*new)
        rows = [GrantedRight(group=group, permission=right) for right in new]
        GrantedRight.objects.bulk_create(rows, ignore_conflicts=True)


@receiver(m2m_changed, sender=User.groups.through)
def admit_to_the_admin(instance: Any, action: str, reverse: bool, pk_set: Any, **_: Any) -> None:
    """The group is of no use to someone who is not staff."""
    if action == "post_add":
        added = User.objects.filter(pk__in=pk_set if reverse else [instance.pk])
        if added.filter(groups__name=GROUP).update(is_staff=True) and not reverse:
            instance.is_staff = True


@receiver(m2m_changed, sender=User.groups.through)
def dismiss_from_the_admin(
    instance: Any, action: str, reverse: bool, pk_set: Any, **_: Any
) -> None:
    """Runs before the removal, while it can still tell who was a curator."""
    if action not in ("pre_remove", "pre_clear"):
        return
    ours, theirs = ("group", "user") if reverse else ("user", "group")
    ending = User.groups.through.objects.filter(Q((ours, instance)), group__name=GROUP)
    if action == "pre_remove":
        ending = ending.filter(Q((f"{theirs}__in", pk_set)))
    if _end_staff(User.objects.filter(pk__in=ending.values("user"))) and not reverse:
        instance.is_staff = False
        setattr(instance, JUST_LEFT, True)


@receiver(m2m_changed, sender=User.groups.through)
@receiver(m2m_changed, sender=User.user_permissions.through)
def readmit_for_other_rights(instance: Any, action: str, **_: Any) -> None:
    """A form that swaps the group for other rights takes the one away before it adds the others."""
    if action == "post_add" and getattr(instance, JUST_LEFT, False):
        entitled = User.objects.filter(_has_other_rights(), pk=instance.pk)
        if entitled.update(is_staff=True):
            instance.is_staff = True


@receiver(pre_delete, sender=Group)
def dismiss_all_members(instance: Group, **_: Any) -> None:
    if instance.name == GROUP:
        _end_staff(User.objects.filter(groups=instance))


def _end_staff(users: QuerySet[User]) -> int:
    return users.filter(is_staff=True).exclude(_has_other_rights()).update(is_staff=False)


def _has_other_rights() -> Q:
    other_groups = Group.objects.exclude(name=GROUP).filter(permissions__isnull=False)
    by_group = User.groups.through.objects.filter(group__in=other_groups).values("user")
    directly = User.user_permissions.through.objects.values("user")
    return Q(is_superuser=True) | Q(pk__in=by_group) | Q(pk__in=directly)
