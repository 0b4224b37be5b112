"""Imports that an earlier release left half done."""

import json

from django.core.management import call_command
from django.db import connection

from curation import importing
from curation.models import ImportJob
from games.engine.formats import read_text
from games.models import Game
from sudokusite.backup.schema import Schema
from tests.formats.puzzles import SOLO, A, B

DIAGONAL = next(read_text(SOLO["diagonal"])).puzzle
CLASSIC = next(read_text(SOLO["classic"])).puzzle
# The earlier reader skipped the first entry, and stopped after the fourth.
PUZZLES = [B.replace("0", "O"), A, A[:80], A, CLASSIC, B[:79]]


def make():
    call_command("migrate", verbosity=0)
    call_command("migrate", "curation", "0007", verbosity=0)
    models = Schema.of(connection).models
    jobs, texts = models["curation.importjob"].objects, models["curation.importtext"].objects
    models["games.game"].objects.create(
        code="synthetic1", puzzle=A, answer=A, level_id="easy", score=1, grader_version=1
    )
    bookmark = json.dumps({"form": "json", "offset": 0, "line": 1, "state": {}})
    counts = {"taken": 3, "added": 1, "duplicates": 1, "refused": 1}
    job = jobs.create(name="half", stage="running", bookmark=bookmark, **counts)
    text = json.dumps(PUZZLES)
    texts.create(job=job, text=text)
    models["curation.importremark"].objects.create(job=job, line=1, fate="refused")
    job = jobs.create(name="waiting", bookmark=json.dumps({"form": "", "variant": "diagonal"}))
    texts.create(job=job, text=DIAGONAL)


def finish():
    call_command("migrate", verbosity=0)
    for job in ImportJob.objects.all():
        importing.start(job, "published")
        while not importing.advance(job):
            job.refresh_from_db()
    counts = ImportJob.objects.order_by("name").values_list("added", "duplicates", "refused")
    assert list(counts) == [(3, 1, 2), (1, 0, 0)]
    games = [(A, "classic"), (B, "classic"), (CLASSIC, "classic"), (DIAGONAL, "diagonal")]
    assert sorted(Game.objects.values_list("puzzle", "variant")) == sorted(games)
