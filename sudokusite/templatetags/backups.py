"""What the admin's first page and the privacy page say about daily backups."""

from typing import Any

from django import template
from django.conf import settings

from sudokusite.backup.schedule import current_record

register = template.Library()


@register.simple_tag
def makes_backups() -> bool:
    return bool(settings.SUDOKU_BACKUPS)


@register.inclusion_tag("admin/backup_card.html", takes_context=True)
def backup_card(context: template.Context) -> dict[str, Any]:
    record = current_record()
    return {
        "is_on": makes_backups(),
        "backup": record,
        "failure": record.last_failure,
        "shows_places": context["user"].is_superuser,
    }
