"""The rights to classic's rules, and their history, follow those rules to `VariantLevel`."""

from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Concat


def carry_over(apps: Any, _schema_editor: Any) -> None:
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label="ratings", model="variantcalibration").delete()
    level = types.filter(app_label="games", model="level").first()
    if level is None:  # A new site
        return
    # Release 1.0.0 had no such model, and Django makes its type and rights only after migrating.
    rules, _created = types.get_or_create(app_label="games", model="variantlevel")
    apps.get_model("admin", "LogEntry").objects.filter(content_type=level).update(
        content_type=rules,
        object_id=Concat(Value("classic-"), "object_id"),
        object_repr=Concat(Value("Classic · "), "object_repr"),
    )
    rights = apps.get_model("auth", "Permission").objects
    old_rights = {right.codename: right for right in rights.filter(content_type=level)}
    for action in ("add", "change", "delete", "view"):
        if old := old_rights.get(f"{action}_level"):
            new, _created = rights.update_or_create(
                content_type=rules,
                codename=f"{action}_variantlevel",
                defaults={"name": f"Can {action} level rules"},
            )
            _merge(old, new, apps.get_model("curation", "GrantedRight").objects)
    # The right to change the levels also opened their dashboard.
    if {"change_level", "view_level"} <= set(old_rights):
        _give(old_rights["view_level"], to_holders_of=old_rights["change_level"])
    rights.filter(content_type=level).exclude(codename="view_level").delete()


def _merge(old: Any, new: Any, grants: Any) -> None:
    """Whoever had either right has the new one, unless either was taken from their group."""
    granted = list(grants.filter(permission__in=[old, new]))
    taken_from = [row.group for row in granted if row.permission not in row.group.permissions.all()]
    _give(new, to_holders_of=old)
    new.group_set.remove(*taken_from)
    for row in granted:
        grants.get_or_create(group=row.group, permission=new)


def _give(right: Any, to_holders_of: Any) -> None:
    right.group_set.add(*to_holders_of.group_set.all())
    right.user_set.add(*to_holders_of.user_set.all())


class Migration(migrations.Migration):
    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("curation", "0009_no_bookmarks"),
        ("games", "0010_one_table_of_rules"),
        ("ratings", "0007_one_table_of_calibrations"),
    ]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
