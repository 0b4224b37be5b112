"""The admin's history: curation's entries, their words, and what stays of a deleted player."""

from collections.abc import Iterable
from typing import Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from accounts.names import STAND_IN_KEY, STAND_IN_NAME
from contests.history import entrants_of
from core.sentences import change_message, pack, unpack
from curation.models import Complaint, HiddenNickname, Report
from games.models import Game, VariantLevel
from games.words import daily_name, in_words

# The history stores these codes, so none may be renamed or dropped.
ENTRIES = {
    "generated": _("Generated."),
    "retired": _("Retired."),
    "restored": _("Restored."),
    "published": _("Published."),
    "kept_by_curator": _("Kept at %(old)s. A curator set the level."),
    "kept_by_grader": _("Kept at %(old)s. The grader sets the level again."),
    "moved_by_curator": _("Moved from %(old)s to %(level)s. A curator set the level."),
    "moved_by_grader": _("Moved from %(old)s to %(level)s. The grader sets the level again."),
    "moved_by_rules": _("Moved to %(level)s by the level rules."),
    "rules_replaced": _("Changed the rules from the dashboard."),
    "suggestion_dismissed": _("Dismissed the suggestion to move it."),
    "became_daily": _("Scheduled as the %(level)s daily of %(date)s."),
    "no_longer_daily": _("No longer the %(level)s daily of %(date)s. %(old_status)s again."),
    "scheduled": _("Scheduled game %(game)s."),
    "unscheduled": _("Unscheduled game %(game)s."),
    "uploaded": _("Uploaded."),
    "import_started": _("Started to import games as %(status)s."),
    "import_finished": _("Added %(added)s, duplicates %(duplicates)s, refused %(refused)s."),
    "approved": _("Approved."),
    "rejected": _("Rejected."),
    "undone": _("Undid the decision."),
    "trusted": _("Trusted the player."),
    "distrusted": _("Stopped trusting the player."),
    "trusted_by_approvals": _("Trusted the player, as three held solves were approved."),
    "banned": _("Banned."),
    "unbanned": _("Lifted the ban."),
    "must_rename": _("Required a new name."),
    "may_keep_name": _("Let them keep their name."),
    "unlisted": _("Took the player off the leaderboards."),
    "relisted": _("Put the player back on the leaderboards."),
    "nickname_hidden": _("Hid the nickname."),
    "nickname_restored": _("Gave the nickname back."),
    "featured": _("Featured."),
    "unfeatured": _("No longer featured."),
    "words_hidden": _("Hid the title, author and note."),
    "words_restored": _("Gave the title, author and note back."),
    "report_dismissed": _("Dismissed a report."),
    "report_reopened": _("Reopened a report."),
    "club_renamed": _("Renamed from “%(before)s” to “%(after)s”."),
}


def record(user: User, rows: Iterable[Model], code: str, flag: int = CHANGE, **values: Any) -> None:
    """The rows' names are stored in English, from which `entry_name` translates them."""
    with translation.override(None):
        LogEntry.objects.log_actions(user.pk, list(rows), flag, pack(code, values))


def entry_text(entry: LogEntry) -> str:
    if entry.change_message.startswith("["):
        return change_message(entry)
    return unpack(entry.change_message, _word)


def _word(code: str, values: dict[str, Any]) -> str:
    if "old_status" in values:  # It begins a sentence, so it is the label with its capital.
        values["old_status"] = dict(Game.Status.choices).get(values["old_status"], "")
    return ENTRIES[code] % in_words(values)


def entry_name(entry: LogEntry) -> str:
    kind = entry.content_type.model if entry.content_type else ""
    if kind == "entrant":  # The history keeps no copy of a nickname.
        return str(Report.Kind.NICKNAME.label)
    if kind == "collection":  # Nor of a title, which goes when its owner does.
        return gettext("Collection %(code)s") % {"code": entry.object_repr}
    if kind == "variantlevel":
        variant, _dash, level = str(entry.object_id).partition("-")
        return str(VariantLevel(variant=variant, level_id=level))
    level, is_daily, date = entry.object_repr.partition(" daily of ")
    return (
        daily_name(level, date) if kind == "daily" and is_daily else player_word(entry.object_repr)
    )


def player_word(player: object) -> str:
    """A stored name that is the site's word for a guest or a deleted account is translated."""
    name = str(player)
    if name == STAND_IN_NAME:
        return gettext("(deleted account)")
    word, _space, number = name.partition(" ")
    is_guest = word == "guest" and number.isdecimal()
    return gettext("guest %(number)s") % {"number": number} if is_guest else name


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
def keep_history(instance: User, **signal: Any) -> None:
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


# Django's catalogue has no Chinese for these, so they are in the site's.
gettext_noop("Can settle reports, ban players and change names")
gettext_noop("Can make a class while sign-up is closed")
gettext_noop("Error:")
gettext_noop("After you’ve created a user, you’ll be able to edit more user options.")
gettext_noop(
    "Whether the user will be able to authenticate using a password or not. If disabled, they may "
    "still be able to authenticate using other backends, such as Single Sign-On or LDAP."
)
