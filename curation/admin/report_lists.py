"""The rows that moderation's pages list, each list in a fixed number of queries."""

from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.db.models.functions import Length

from accounts.models import Player
from accounts.names import name_key
from accounts.stand_in import STAND_IN_KEY
from clubs.models import Club
from curation.models import Complaint, Report
from solves.models import Attempt

# No name is this long, and SQLite refuses very long patterns.
LONGEST_QUERY = 200


def waiting_reports() -> QuerySet[Report]:
    """What most people have reported comes first, and then what has waited longest."""
    reports = _in_full(Report.objects.waiting()).annotate(reporters=Count("complaints"))
    return reports.order_by("-reporters", "pk")


def settled_reports() -> QuerySet[Report]:
    return _in_full(Report.objects.settled()).order_by(F("settled_at").desc(nulls_last=True), "-pk")


def reports_of(solve: Attempt) -> QuerySet[Report]:
    return _in_full(Report.objects.filter(solve=solve)).order_by("-pk")


def players_named(query: str) -> QuerySet[Player]:
    """With no query, those under a restriction. An exact match is the shortest."""
    accounts = Player.objects.filter(user__isnull=False).exclude(user__name_key=STAND_IN_KEY)
    key = name_key(query[:LONGEST_QUERY])
    restricted = Q(banned=True) | Q(must_rename=True) | Q(off_leaderboards=True)
    wanted = Q(user__name_key__contains=key) if key else restricted
    found = accounts.filter(wanted).select_related("user")
    return found.order_by(Length("user__name_key"), "user__name_key")


def clubs_named(query: str) -> QuerySet[Club]:
    """With no query, those that bear a name from a curator."""
    text = " ".join(query[:LONGEST_QUERY].replace("\0", "").split())
    wanted = Q(name__icontains=text) if text else Q(renaming__after=F("name"))
    return Club.objects.filter(wanted).select_related("renaming").order_by(Length("name"), "pk")


def _in_full(reports: QuerySet[Report]) -> QuerySet[Report]:
    complaints = Complaint.objects.select_related("reporter__user").order_by("pk")
    related = reports.select_related(
        "player__user", "club__renaming", "solve__player__user", "entrant__hidden"
    )
    return related.prefetch_related(Prefetch("complaints", complaints))
