"""Imports an uploaded file in short steps, any of which any server can take."""

import json
from collections import Counter
from itertools import chain, islice
from typing import Any, BinaryIO

from django.db import transaction
from django.db.models import F

from accounts.models import Player
from core.gate import take_turn
from core.sentences import pack
from curation.models import ImportChunk, ImportedGame, ImportJob, ImportRemark
from curation.steps import one_step
from games.engine.assessment import Graded, Refused, assess
from games.engine.errors import BadPuzzle
from games.engine.formats import Entry, read_text
from games.engine.formats.decoding import decode
from games.engine.formats.errors import SENTENCES, BadInput
from games.engine.formats.reader import form_of
from games.engine.geometry import CLASSIC, Cage, Geometry
from games.importing import Fate, ImportResult, import_batch, preview_batch
from solves.play.start import mark_seen

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
STEP_ENTRIES = 2000
PREVIEW_ENTRIES = 50
CHUNK_ENTRIES = 500


def create_job(uploader: Player, name: str, file: BinaryIO, variant: str = "") -> ImportJob:
    """Raises BadInput if the file is not text. `variant` is for puzzles that do not show theirs."""
    take_turn()
    text = "".join(decode(file))
    job = ImportJob(uploader=uploader, name=name, form=form_of(text))
    entries, chunks = read_text(text, variant), []
    while run := list(islice(entries, CHUNK_ENTRIES)):
        stored = json.dumps(list(map(_dump, run)))
        chunks.append(ImportChunk(job=job, start=job.total, entries=stored))
        job.total += len(run)
        job.unreadable += sum(entry.puzzle is None for entry in run)
        take_turn()
    with transaction.atomic():
        job.save()
        ImportChunk.objects.bulk_create(chunks)
    return job


def preview(job: ImportJob) -> list[ImportResult]:
    """What would become of the first entries."""
    return preview_batch(_grade_next(job, PREVIEW_ENTRIES))


def start(job: ImportJob, status: str) -> bool:
    """Whether this call started it, and no earlier one."""
    waiting = ImportJob.objects.filter(pk=job.pk, stage=ImportJob.Stage.PREVIEW)
    started = waiting.update(stage=ImportJob.Stage.RUNNING, status=status)
    job.refresh_from_db()
    return bool(started)


def advance(job: ImportJob) -> bool:
    """Takes one step, unless another tab took it first. Returns whether this finished the job."""
    # Grading is slow, so it comes before the transaction.
    results = _grade_next(job, STEP_ENTRIES)
    taken = job.taken + len(results)
    is_last = taken == job.total
    with transaction.atomic():
        unmoved = ImportJob.objects.filter(pk=job.pk, stage=job.Stage.RUNNING, taken=job.taken)
        is_ours = unmoved.update(
            taken=taken, stage=job.Stage.DONE if is_last else job.Stage.RUNNING
        )
        if is_ours:
            _store(job, results)
        if is_ours and is_last:
            job.chunks.all().delete()
    return bool(is_ours) and is_last


def _grade_next(job: ImportJob, most: int) -> list[Graded | Refused]:
    """Grades the entries after those taken, until there are enough or the time is up."""
    take_turn()
    chunks = job.chunks.filter(start__gt=job.taken - CHUNK_ENTRIES, start__lt=job.taken + most)
    stored = chain.from_iterable(
        json.loads(chunk.entries)[max(job.taken - chunk.start, 0) :]
        for chunk in chunks.order_by("start")
    )
    results = []
    for fields in one_step(islice(stored, most)):
        take_turn()
        results.append(assess(_load(*fields)))
    return results


def _dump(entry: Entry) -> list[object]:
    shape = entry.geometry
    error = entry.error and [entry.error.cause, entry.error.details]
    layout = shape != CLASSIC and [shape.variant, shape.size, shape.regions, shape.cages]
    return [entry.line, entry.puzzle, error, layout, entry.written_rules]


def _load(line: int, puzzle: str | None, error: Any, layout: Any, rules: str = "") -> Entry:
    if error:
        cause, details = error
        return Entry(line, None, (BadInput if cause in SENTENCES else BadPuzzle)(cause, **details))
    if not layout:
        return Entry(line, puzzle, written_rules=rules)
    variant, size, regions, cages = layout
    cages = tuple(Cage(total, tuple(cells)) for total, cells in cages)
    return Entry(line, puzzle, None, Geometry(variant, size, regions, cages), written_rules=rules)


def _store(job: ImportJob, results: list[Graded | Refused]) -> None:
    if job.uploader:
        job.uploader.lock()  # Locks go player first.
    outcomes = import_batch(results, job.status)
    if job.uploader:
        mark_seen(job.uploader, {outcome.game.pk for outcome in outcomes if outcome.game})
    ImportRemark.objects.bulk_create(
        ImportRemark(job=job, line=outcome.line, fate=outcome.fate, remark=pack(*outcome.cause))
        for outcome in outcomes
        if outcome.fate != Fate.ADDED
    )
    games = [
        ImportedGame(job=job, game=game, line=line, is_new=fate != Fate.DUPLICATE)
        for line, fate, game, _error in outcomes
        if game
    ]
    # A puzzle that the file repeats keeps its first place.
    ImportedGame.objects.bulk_create(games, ignore_conflicts=True)
    counts = Counter(outcome.fate for outcome in outcomes)
    ImportJob.objects.filter(pk=job.pk).update(
        added=F("added") + counts[Fate.ADDED] + counts[Fate.GUESSING],
        guessing=F("guessing") + counts[Fate.GUESSING],
        duplicates=F("duplicates") + counts[Fate.DUPLICATE],
        refused=F("refused") + counts[Fate.REFUSED],
    )
