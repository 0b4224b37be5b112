"""Filing a player's report, by a ticket which proves that they were shown its target."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player, User, is_pupil, shown
from clubs import access
from clubs.models import Club
from clubs.today import puzzles_of_today
from contests.access import find_contest
from contests.models import Entrant
from core.limits import Limit
from core.paging import Page, page_number, take_page
from core.refusals import Invalid, NotAuthenticated, NotFound
from curation.models import MAX_COMPLAINT_LENGTH, Complaint, Report
from game_collections.access import find_collection, is_owner
from game_collections.models import Collection
from game_collections.results import solvers_of
from games.lookup import find_game, find_level
from games.variants import asked_variant, find_level_of
from leaderboards.keys import day_of, game_key, key_of_daily, level_key, period_of
from leaderboards.standings import standings
from ratings.table import rating_table
from solves.challenges import find_challenge, racers
from solves.models import Attempt, ModerationStatus, Status
from solves.replay import find_replay

REPORTS = Limit("report", 30)


@dataclass(frozen=True)
class ReportTarget:
    """`pk` is that of a player, a club, a solve, an entrant or a collection, by `kind`."""

    kind: Report.Kind
    pk: int
    name: str  # The player's or the club's. A guest's is empty.
    elapsed_ms: int | None = None
    note: str = ""  # Tells one player's times apart.

    def ticket(self, viewer: Player) -> str:
        """With plain ids, anyone could try them all, and learn of private solves and clubs."""
        return _signer(viewer).sign_object([self.kind, self.pk, self.name])


def read_ticket(viewer: Player, ticket: str) -> ReportTarget:
    try:
        kind, pk, name = _signer(viewer).unsign_object(ticket)
    except (signing.BadSignature, UnicodeError):
        raise Invalid("ticket", _("Choose what to report from the list.")) from None
    return ReportTarget(Report.Kind(kind), pk, name)


def _signer(viewer: Player) -> signing.Signer:
    return signing.Signer(salt=f"curation.reporting {viewer.pk}")


def file_report(reporter: Player, target: ReportTarget, text: str = "") -> None:
    """The outcome is the same whoever else has reported the target, and if it has gone since."""
    text = _clean(text)
    REPORTS.count(reporter.pk)
    with transaction.atomic():
        subject = _lock(reporter, target)
        if subject is None:
            return
        report, _new = Report.objects.get_or_create(kind=target.kind, outcome="", **subject)
        # A second complaint replaces the first one's text, but never with nothing.
        said = {"name": target.name, "text": text} if text else {"name": target.name}
        Complaint.objects.update_or_create(report=report, reporter=reporter, defaults=said)


def _clean(text: str) -> str:
    text = "\n".join(text.strip().splitlines())
    if len(text) > MAX_COMPLAINT_LENGTH:
        message = _("The text can have at most %(limit)d characters.")
        raise Invalid("text", message, limit=MAX_COMPLAINT_LENGTH)
    if any(unicodedata.category(char) in {"Cc", "Cs"} and char not in "\n\t" for char in text):
        raise Invalid("text", _("The text cannot hold invisible characters."))
    return text


def _lock(reporter: Player, target: ReportTarget) -> dict[str, Any] | None:
    """Waits for a curator's decision or a deletion. Gives the report's field, unless it has gone.

    Players are locked in the order of their ids, since two may report each other at once.
    """
    accused = None
    if target.kind == Report.Kind.NAME:
        accused = target.pk
    elif target.kind == Report.Kind.TIME:
        accused = Attempt.objects.filter(pk=target.pk).values_list("player", flat=True).first()
    elif target.kind == Report.Kind.NICKNAME:
        accused = Entrant.objects.filter(pk=target.pk).values_list("player", flat=True).first()
    elif target.kind == Report.Kind.COLLECTION:
        accused = Collection.objects.filter(pk=target.pk).values_list("owner", flat=True).first()
    both = Player.objects.filter(pk__in=[reporter.pk, accused or reporter.pk]).order_by("pk")
    players = {player.pk: player for player in both.select_for_update(no_key=True)}
    if reporter.pk not in players or players[reporter.pk].is_guest:
        raise NotAuthenticated
    if target.kind == Report.Kind.CLUB:
        club = Club.objects.select_for_update().filter(pk=target.pk).first()
        return {"club_id": club.pk} if club else None
    if target.kind == Report.Kind.NICKNAME:
        is_shown = Entrant.objects.filter(pk=target.pk).exclude(nickname="").exists()
        return {"entrant_id": target.pk} if is_shown else None
    if target.kind == Report.Kind.COLLECTION:
        is_there = Collection.objects.visible().filter(pk=target.pk, words_hidden=False).exists()
        return {"collection_id": target.pk} if is_there else None
    player = players.get(accused or 0)
    if player is None:
        return None
    if target.kind == Report.Kind.TIME:
        return {"solve_id": target.pk}
    return None if player.is_guest else {"player_id": player.pk}


@dataclass(frozen=True)
class Place:
    url: str
    targets: list[ReportTarget]
    page: Page[Any] | None = None


def find_place(request: HttpRequest, viewer: Player) -> Place:
    """The place that the query names, with each target once, and none of the viewer's own."""
    for parameter, finder in FINDERS.items():
        if value := request.GET.get(parameter):
            place = finder(request, viewer, value)
            targets = {(target.kind, target.pk): target for target in place.targets}
            targets.pop((Report.Kind.NAME, viewer.pk), None)
            return Place(place.url, list(targets.values()), place.page)
    raise Invalid("place", _("Say where you saw it, with one of: %(names)s."), names=_PARAMETERS)


def _profile(request: HttpRequest, viewer: Player, username: str) -> Place:
    users = User.objects.named(username).filter(
        shown("player__"), is_active=True, player__must_rename=False
    )
    user = users.select_related("player").first()
    if user is None:
        raise NotFound(_("There is no player with this name."))
    name = _name(user.player.pk, user.username)
    if user.player.private:
        return Place(reverse("leaderboards"), [name])
    solves = Attempt.objects.solved().filter(player=user.player).select_related("player__user")
    page = take_page(solves.order_by("-finished_at", "-pk"), page_number(request))
    targets = [name, *_of_attempts(viewer, page.items, dated=True)]
    return Place(reverse("profile", args=[user.username]), targets, page)


def _level(request: HttpRequest, viewer: Player, name: str) -> Place:
    variant = asked_variant(request)
    level, period, day = find_level_of(variant, name), period_of(request), day_of(request)
    kind = {} if variant == "classic" else {"variant": variant}
    url = reverse("leaderboards", query={"level": level, "period": period, "date": day, **kind})
    return _leaderboard(request, viewer, level_key(level, period, day, variant), url)


def _daily(request: HttpRequest, viewer: Player, name: str) -> Place:
    level, day = find_level(name), day_of(request)
    url = reverse("daily_leaderboard", query={"level": level, "date": day})
    return _leaderboard(request, viewer, key_of_daily(level, day), url)


def _game(request: HttpRequest, viewer: Player, code: str) -> Place:
    game = find_game(code)
    return _leaderboard(request, viewer, game_key(game.pk), game.get_absolute_url())


def _leaderboard(request: HttpRequest, viewer: Player, key: str, url: str) -> Place:
    table = standings(key, viewer, page_number(request))
    targets = []
    for row in table.rows:
        if row and row.who.name and row.player_id != viewer.pk:
            if row.who.is_named:
                targets.append(_name(row.player_id, row.who.name))
            targets.append(
                ReportTarget(Report.Kind.TIME, row.solve_id, row.who.name, row.elapsed_ms)
            )
    return Place(url, targets, table.page)


def _ratings(request: HttpRequest, viewer: Player, _value: str) -> Place:
    table = rating_table(viewer, page_number(request))
    names = [
        _name(row.player_id, row.who.name)
        for row in table.results
        if row.who.name and row.who.is_named
    ]
    return Place(reverse("ratings"), names, table.page)


def _challenge(request: HttpRequest, viewer: Player, token: str) -> Place:
    challenge = find_challenge(token)
    page = racers(challenge, page_number(request))
    targets = _of_attempts(viewer, [challenge.attempt, *page.items])
    return Place(challenge.get_absolute_url(), list(targets), page)


def _replay(request: HttpRequest, viewer: Player, pk: str) -> Place:
    if not (pk.isdecimal() and len(pk) < 19):
        raise NotFound
    attempt = find_replay(viewer, int(pk))
    return Place(reverse("replay", args=[attempt.pk]), list(_of_attempts(viewer, [attempt])))


def _club(request: HttpRequest, viewer: Player, code: str) -> Place:
    membership = access.own_membership(viewer, code)
    club = membership.club
    # No pupil's name may leave their class, even for a curator.
    members = access.heirs_of(club)
    compared = [one for one in access.members_compared_by(membership) if not one.player.is_pupil]
    puzzles = puzzles_of_today(membership, compared)
    on_show = [(time.member, time.progress) for puzzle in puzzles for time in puzzle.times]
    targets = [ReportTarget(Report.Kind.CLUB, club.pk, club.name)]
    targets += [
        ReportTarget(Report.Kind.COLLECTION, post.collection_id, post.title)
        for puzzle in puzzles
        if (post := puzzle.post) and post.collection_id and post.title and post.member != membership
    ]
    targets += [
        _name(member.player_id, member.username)
        for member in members
        if not member.player.must_rename
    ]
    targets += [
        ReportTarget(Report.Kind.TIME, solve.pk, member.username, solve.clock_ms, solve.level_label)
        for member, progress in on_show
        if (solve := progress.solve) and member.player_id != viewer.pk
    ]
    return Place(club.get_absolute_url(), targets)


def _invitation(request: HttpRequest, viewer: Player, token: str) -> Place:
    club = access.invited_to(token)
    return Place(club.invitation_path, [ReportTarget(Report.Kind.CLUB, club.pk, club.name)])


def _contest(request: HttpRequest, viewer: Player, code: str) -> Place:
    """Those whom the host has removed are listed for the host, who may have had cause."""
    contest = find_contest(code, viewer)
    entrants = (
        contest.entrants.all() if contest.host_id == viewer.pk else contest.entrants.present()
    )
    entrants = entrants.exclude(is_pupil("player__"))
    targets = []
    for entrant in entrants.select_related("player__user", "attempt").order_by("pk"):
        player = entrant.player
        if player and player.user:
            if player.user.is_active and not (player.banned or player.must_rename):
                targets.append(_name(player.pk, player.user.username))
        elif entrant.nickname:
            targets.append(ReportTarget(Report.Kind.NICKNAME, entrant.pk, entrant.nickname))
        solve = entrant.attempt
        is_rival = player is None or (player.is_shown and player != viewer)
        if (
            is_rival
            and solve
            and solve.status == Status.SOLVED
            and solve.review != ModerationStatus.REJECTED
        ):
            name = (player and player.public_name) or entrant.nickname
            targets.append(ReportTarget(Report.Kind.TIME, solve.pk, name, solve.clock_ms))
    return Place(contest.get_absolute_url(), targets)


def _collection(request: HttpRequest, viewer: Player, code: str) -> Place:
    """Its owner is shown names, and everyone else its words."""
    collection = find_collection(code)
    url, title = collection.get_absolute_url(), collection.words["title"]
    if not is_owner(viewer, collection):
        return Place(url, [ReportTarget(Report.Kind.COLLECTION, collection.pk, title)])
    page = solvers_of(collection, page_number(request))
    players = [solver.player for solver in page.items if not solver.player.must_rename]
    return Place(url, [_name(one.pk, one.user.username) for one in players if one.user], page)


def _of_attempts(
    viewer: Player, attempts: Iterable[Attempt], *, dated: bool = False
) -> Iterator[ReportTarget]:
    for attempt in attempts:
        if attempt.player_id == viewer.pk:
            continue
        name = attempt.player.public_name or ""
        if name and not attempt.player.must_rename:
            yield _name(attempt.player_id, name)
        if attempt.status == Status.SOLVED:
            note = f"{attempt.level_label} · {attempt.day}" if dated else ""
            yield ReportTarget(Report.Kind.TIME, attempt.pk, name, attempt.clock_ms, note)


def _name(player_id: int, username: str) -> ReportTarget:
    return ReportTarget(Report.Kind.NAME, player_id, username)


FINDERS: dict[str, Callable[[HttpRequest, Player, str], Place]] = {
    "player": _profile,
    "level": _level,
    "daily": _daily,
    "game": _game,
    "ratings": _ratings,
    "challenge": _challenge,
    "replay": _replay,
    "club": _club,
    "invitation": _invitation,
    "contest": _contest,
    "collection": _collection,
}

_PARAMETERS = ", ".join(FINDERS)
