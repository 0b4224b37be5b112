"""Made-up reports, so that a curator's queue has one of each kind."""

from datetime import datetime

from accounts.models import Player
from clubs.models import Club
from curation.models import Complaint, Report
from solves.models import Attempt
from sudokusite.demo.people import Person

TEXTS = ("A made-up report, to try moderation on.", "")


def file_reports(people: list[Person], made: datetime) -> None:
    """The first two accounts report the last one's name, a fast time and a club."""
    accounts = [person.id for person in people if person.listed]
    reporters = accounts[: len(TEXTS)]
    if len(accounts) == len(reporters):
        return
    player = Player.objects.get(pk=accounts[-1])
    solve = Attempt.objects.counted().filter(player=player).order_by("clock_ms", "pk").first()
    reports = [
        Report(kind=Report.Kind.NAME, player=player),
        Report(kind=Report.Kind.CLUB, club=Club.objects.earliest("pk")),
    ]
    if solve:
        reports.append(Report(kind=Report.Kind.TIME, solve=solve))
    for report in reports:
        report.created_at = made
        report.save()
        name = str(report.club or player)
        Complaint.objects.bulk_create(
            Complaint(report=report, reporter_id=reporter, name=name, text=text, created_at=made)
            for reporter, text in zip(reporters, TEXTS, strict=True)
        )
