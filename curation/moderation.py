"""What a curator may do about a player, a club, a nickname, a collection or a report.

Each verb writes the history, and returns None, or else why it changed nothing. `shown` holds the
row as the curator's page drew it: if the row differs now, the page was stale.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import Model, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.locks import lock_rows
from accounts.models import Player, User
from accounts.names import STAND_IN_KEY, name_key
from accounts.signals import renamed
from clubs.managing import clean_name
from clubs.models import Club
from contests.access import lock_clubs_and_contests, record_change
from contests.models import Entrant
from core.jobs import short_write
from core.refusals import Invalid
from core.stale_forms import Snapshot, watched_state
from curation.curators import MODERATE, YOUR_OWN, Recusal
from curation.history import record
from curation.models import REPORTED_FIELDS, ClubRenaming, HiddenNickname, Report
from curation.sanctions import set_banned, set_must_rename, set_off_leaderboards
from game_collections.models import Collection

GONE = gettext_lazy("it has been deleted since you loaded the page.")

Row = TypeVar("Row", bound=Model)
Options = ParamSpec("Options")
Verb = Callable[Concatenate[User, Row, Options], str | None]


@watched_state.register
def _of_player(row: Player) -> dict[str, Any]:
    standing = [row.banned, row.must_rename, row.off_leaderboards]
    return {"name": row.user.username if row.user else "", "standing": standing}


@watched_state.register
def _of_club(row: Club) -> dict[str, Any]:
    return {"name": row.name}


@watched_state.register
def _of_entrant(row: Entrant) -> dict[str, Any]:
    return {"name": row.nickname}


@watched_state.register
def _of_collection(row: Collection) -> dict[str, Any]:
    return {"name": row.title, "changed_at": row.changed_at.isoformat()}


@watched_state.register
def _of_report(row: Report) -> dict[str, Any]:
    return {
        "name": watched_state(_subject(row))["name"],
        "changed_at": row.collection and row.collection.changed_at.isoformat(),
        "outcome": row.outcome,
        "complaints": sorted(complaint.pk for complaint in row.complaints.all()),
    }


def why_protected(player: Player) -> str | None:
    """Why this player can be neither banned nor renamed, if that is so."""
    user = player.user
    if user is None or user.name_key == STAND_IN_KEY:
        return _("only a player with an account can be banned or renamed.")
    if user.is_staff or user.is_superuser:
        return _("%(name)s is staff, and cannot be banned or renamed.") % {"name": player}
    return None


def _verb(verb: Verb[Row, Options]) -> Verb[Row, Options]:
    """Runs it in a transaction, and gives it the row as it is once it has been locked."""

    @wraps(verb)
    def run(curator: User, row: Row, /, *args: Options.args, **more: Options.kwargs) -> str | None:
        with short_write():
            _lock(_subject(row) if isinstance(row, Report) else row)
            current = type(row)._base_manager.filter(pk=row.pk).first()
            return verb(curator, current, *args, **more) if current else str(GONE)

    return run


@_verb
def ban(
    curator: User, player: Player, *, banned: bool, shown: Snapshot | None = None
) -> str | None:
    if banned and (why := why_protected(player)):
        return why
    if player.banned == banned:
        already = _("%(name)s is banned already.") if banned else _("%(name)s is not banned.")
        return already % {"name": player}
    if why := _obstacle(curator, player, shown):
        return why
    set_banned(player, banned=banned)
    if banned:
        Report.objects.about(player).settle(Report.Outcome.BANNED)
    record(curator, [player], "banned" if banned else "unbanned")
    return None


@_verb
def require_new_name(
    curator: User, player: Player, *, must: bool, shown: Snapshot | None = None
) -> str | None:
    if must and (why := why_protected(player)):
        return why
    if player.must_rename == must:
        already = (
            _("%(name)s has to choose a new name already.")
            if must
            else _("%(name)s does not have to choose a new name.")
        )
        return already % {"name": player}
    if why := _obstacle(curator, player, shown):
        return why
    set_must_rename(player, must=must)
    if must:
        Report.objects.filter(player=player).settle(Report.Outcome.MUST_RENAME)
    record(curator, [player], "must_rename" if must else "may_keep_name")
    return None


@_verb
def unlist(
    curator: User, player: Player, *, off: bool, shown: Snapshot | None = None
) -> str | None:
    if off and player.is_guest:
        # Signing up makes a new player, so it would keep none of their times off a table.
        return _("a guest is on no leaderboard. Reject the time, and it stays off if they sign up.")
    if player.off_leaderboards == off:
        already = (
            _("%(player)s is off the leaderboards already.")
            if off
            else _("%(player)s is on the leaderboards already.")
        )
        return already % {"player": player}
    if why := _obstacle(curator, player, shown):
        return why
    set_off_leaderboards(player, off=off)
    record(curator, [player], "unlisted" if off else "relisted")
    return None


@_verb
def rename_club(curator: User, club: Club, name: str, shown: Snapshot | None = None) -> str | None:
    if why := _obstacle(curator, club, shown):
        return why
    try:
        name = clean_name(name)
    except Invalid as refusal:
        return refusal.reason
    if name == club.name:
        return _("the club has that name already.")
    names = {"before": club.name, "after": name}
    ClubRenaming.objects.update_or_create(club=club, defaults=names)
    Report.objects.filter(club=club).settle(Report.Outcome.RENAMED)
    club.refused_names.append(club.name)
    _set_club_name(curator, club, name)
    return None


@_verb
def restore_club_name(curator: User, club: Club, shown: Snapshot | None = None) -> str | None:
    if why := _obstacle(curator, club, shown):
        return why
    # A name that the owner has chosen since is theirs to keep.
    renaming = ClubRenaming.objects.filter(club=club, after=club.name).first()
    if renaming is None:
        return _("the club has no renaming to undo.")
    renaming.delete()
    _set_club_name(curator, club, renaming.before)
    return None


@_verb
def hide_nickname(curator: User, entrant: Entrant, shown: Snapshot | None = None) -> str | None:
    """It goes from every contest in which its player has used it, since a rematch copies it."""
    if not entrant.nickname:
        return _("that nickname is hidden already.")
    if why := _obstacle(curator, entrant, shown):
        return why
    for one in _same_player(entrant).filter(nickname=entrant.nickname):
        HiddenNickname.objects.update_or_create(entrant=one, defaults={"nickname": one.nickname})
        Report.objects.filter(entrant=one).settle(Report.Outcome.HIDDEN)
        _set_nickname(one, "")
    record(curator, [entrant], "nickname_hidden")
    return None


@_verb
def restore_nickname(curator: User, entrant: Entrant, shown: Snapshot | None = None) -> str | None:
    # A nickname that its player has chosen since is theirs to keep.
    hidden = HiddenNickname.objects.filter(entrant=entrant, entrant__nickname="").first()
    if hidden is None:
        return _("there is no hidden nickname to give back.")
    if why := _obstacle(curator, entrant, shown):
        return why
    nameless = list(_same_player(entrant).filter(nickname="", hidden__nickname=hidden.nickname))
    others = Entrant.objects.present().filter(contest__in=[one.contest_id for one in nameless])
    if name_key(hidden.nickname) in map(name_key, others.values_list("nickname", flat=True)):
        return _("someone else in the contest has taken that nickname since.")
    for one in nameless:
        _set_nickname(one, hidden.nickname)
    HiddenNickname.objects.filter(entrant__in=nameless).delete()
    record(curator, [entrant], "nickname_restored")
    return None


@_verb
def feature(
    curator: User, collection: Collection, *, on: bool, shown: Snapshot | None = None
) -> str | None:
    """Taking one off also answers its wait for a curator."""
    if on and collection.featured_at:
        return _("that collection is featured already.")
    if not (on or collection.featured_at or collection.awaits_curator):
        return _("that collection is not featured.")
    if on and collection.words_hidden:
        return _("a collection whose words are hidden cannot be featured.")
    if on and (why := _stale(collection, shown)):
        return why
    Collection.objects.filter(pk=collection.pk).update(
        featured_at=timezone.now() if on else None, awaits_curator=False
    )
    record(curator, [collection], "featured" if on else "unfeatured")
    return None


@_verb
def hide_words(
    curator: User, collection: Collection, *, hidden: bool, shown: Snapshot | None = None
) -> str | None:
    if collection.words_hidden == hidden:
        return _("its words are hidden already.") if hidden else _("its words are not hidden.")
    if why := _obstacle(curator, collection, shown):
        return why
    Collection.objects.filter(pk=collection.pk).update(
        words_hidden=hidden, featured_at=None, awaits_curator=False, changed_at=timezone.now()
    )
    if hidden:
        Report.objects.filter(collection=collection).settle(Report.Outcome.HIDDEN)
    record(curator, [collection], "words_hidden" if hidden else "words_restored")
    return None


@_verb
def dismiss(curator: User, report: Report, shown: Snapshot | None = None) -> str | None:
    if report.outcome:
        return _("that report is settled already.")
    if why := _obstacle(curator, report, shown):
        return why
    Report.objects.filter(pk=report.pk).settle(Report.Outcome.DISMISSED)
    record(curator, [_subject(report)], "report_dismissed")
    return None


@_verb
def reopen(curator: User, report: Report, shown: Snapshot | None = None) -> str | None:
    field = REPORTED_FIELDS[report.kind]
    same = Report.objects.filter(Q((field, getattr(report, field))))
    if same.filter(outcome="").exists():
        return _("a report of this is open already.")
    if why := _obstacle(curator, report, shown):
        return why
    same.filter(pk=report.pk).update(outcome="", settled_at=None)
    record(curator, [_subject(report)], "report_reopened")
    return None


@receiver(renamed)
def settle_old_name(player: Player, **_: Any) -> None:
    Report.objects.filter(player=player).settle(Report.Outcome.RENAMED)


def _lock(subject: Model) -> None:
    """Whatever writes a report or a nickname first locks the club or the player concerned."""
    if isinstance(subject, Club):
        Club.objects.select_for_update().filter(pk=subject.pk).first()
    elif isinstance(subject, Player):
        lock_rows(Player.objects.filter(pk=subject.pk))
    elif isinstance(subject, Collection) and subject.owner:
        _lock(subject.owner)
    elif isinstance(subject, Entrant) and subject.player:
        _lock(subject.player)
        lock_clubs_and_contests(subject.player.pk)


def _same_player(entrant: Entrant) -> QuerySet[Entrant]:
    rows = Entrant.objects.select_related("contest")
    return (
        rows.filter(player=entrant.player_id) if entrant.player_id else rows.filter(pk=entrant.pk)
    )


def _set_nickname(entrant: Entrant, nickname: str) -> None:
    record_change(entrant.contest)
    Entrant.objects.filter(pk=entrant.pk).update(nickname=nickname)


def _subject(report: Report) -> Model:
    return report.club or report.entrant or report.collection or report.accused or report


def _obstacle(curator: User, row: Model, shown: Snapshot | None) -> str | None:
    return str(YOUR_OWN) if row in Recusal(curator, MODERATE) else _stale(row, shown)


def _stale(row: Model, shown: Snapshot | None) -> str | None:
    if shown is None or (shown.includes(row) and not shown.changed_fields(row)):
        return None
    return _("it has changed since you loaded the page. Look again, and then decide.")


def _set_club_name(curator: User, club: Club, name: str) -> None:
    before, club.name = club.name, name
    club.refused_names = [taken for taken in club.refused_names if taken != name]
    club.save(update_fields=["name", "refused_names"])
    record(curator, [club], "club_renamed", before=before, after=name)
