"""The filters of the admin's templates."""

from django import template
from django.db.models import Model
from django.utils.translation import gettext

from core.stale_forms import Snapshot
from curation import first_page, history, moderation
from games.causes import explain
from games.importing import ImportResult
from games.words import level_word, status_word
from solves.models import Attempt, ModerationStatus

register = template.Library()
register.filter(first_page.by_job)
register.filter(first_page.waiting)
register.filter(moderation.why_protected)
register.filter(history.entry_name)
register.filter(history.entry_text)
register.filter(history.player_word)
register.filter(level_word)
register.filter(status_word)


@register.filter
def snapshot(row: Model) -> str:
    return Snapshot.of([row]).token


@register.filter
def explained(outcome: ImportResult) -> str:
    return explain(*outcome.cause)


@register.filter
def review_label(solve: Attempt) -> str:
    labels: dict[str, str] = {
        ModerationStatus.NONE: gettext("Not held"),
        ModerationStatus.HELD: gettext("Held"),
        ModerationStatus.APPROVED: gettext("Approved"),
        ModerationStatus.REJECTED: gettext("Rejected"),
    }
    return labels[solve.review]
