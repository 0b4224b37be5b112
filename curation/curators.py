"""The Curators group: everything about games, levels and solves, and nothing about accounts."""

from typing import Any

from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import m2m_changed, post_migrate
from django.dispatch import receiver

from accounts.models import User

GROUP = "Curators"
APPS = ("curation", "games", "ratings", "solves")


@receiver(post_migrate)
def grant_permissions(app_config: Any, using: str, apps: Apps | None = None, **_: Any) -> None:
    """After each app, since its permissions may not exist before its own turn."""
    # `migrate APP` may have stopped short of the tables for groups.
    has_groups = apps is None or "group" in apps.all_models["auth"]
    if app_config.label not in APPS or not has_groups:
        return
    create_permissions(app_config, verbosity=0, using=using)
    group, _created = Group.objects.get_or_create(name=GROUP)
    group.permissions.add(*Permission.objects.filter(content_type__app_label=app_config.label))


@receiver(m2m_changed, sender=User.groups.through)
def admit_to_the_admin(instance: Any, action: str, reverse: bool, pk_set: Any, **_: Any) -> None:
    """The group is of no use to someone who is not staff."""
    if action == "post_add":
        added = User.objects.filter(pk__in=pk_set if reverse else [instance.pk])
        added.filter(groups__name=GROUP).update(is_staff=True)
