"""Brings stored contests under the rules for deleted players, rejected solves and clubs."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce


def mend_results(apps: Any, _schema_editor: Any) -> None:
    entrants = apps.get_model("contests", "Entrant").objects
    contests = apps.get_model("contests", "Contest").objects
    memberships = apps.get_model("clubs", "Membership").objects

    deleted = entrants.filter(player=None, attempt=None, elapsed_ms__isnull=False)
    for contest_id in set(deleted.values_list("contest", flat=True)):
        solved = entrants.filter(Q(outcome="solved") | Q(attempt__status="solved"))
        rows = solved.filter(contest=contest_id)
        times = dict(rows.values_list("pk", Coalesce("elapsed_ms", "attempt__clock_ms")))
        order = sorted(set(times.values()))
        for pk, elapsed_ms in times.items():
            entrants.filter(pk=pk).update(finish_order=order.index(elapsed_ms) + 1)
    deleted.update(elapsed_ms=None)

    entrants.filter(outcome="solved", attempt__review="rejected").update(outcome="unranked")
    pointless = Q(outcome__in=["unranked", "waiting", "given_up"]) | Q(outcome="playing", right=0)
    changed = contests.filter(settled=True, pk__in=entrants.filter(pointless).values("contest"))
    if ids := list(changed.values_list("pk", flat=True)):
        changed.update(settled=False)
        jobs = apps.get_model("core", "Job").objects
        jobs.create(kind="settle_contests", state={"contest_ids": ids})

    is_member = Exists(
        memberships.filter(club=OuterRef("contest__club"), player=OuterRef("player"))
    )
    yet_to_play = entrants.filter(contest__club__isnull=False, attempt=None, outcome="")
    yet_to_play.filter(~is_member, contest__settled=False).update(left=True)


class Migration(migrations.Migration):
    dependencies = [("contests", "0002_hosts_and_finish_order"), ("core", "0004_job")]

    operations = [migrations.RunPython(mend_results, migrations.RunPython.noop)]
