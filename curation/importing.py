"""Imports an uploaded file in short steps, any of which any server can take."""

from collections import Counter
from time import monotonic
from typing import BinaryIO, NamedTuple

from django.db import transaction
from django.db.models import F

from accounts.models import Player
from curation.models import ImportedGame, ImportJob, ImportRemark, ImportText
from games.engine.assessment import Graded, Refused, assess
from games.engine.formats.parts import first_bookmark, form_of, read_part, whole_text
from games.importing import Fate, Outcome, import_batch, preview_batch
from solves.play.seen import mark_seen

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
STEP_SECONDS = 1.0
STEP_ENTRIES = 2000
PREVIEW_ENTRIES = 50


class Preview(NamedTuple):
    form: str
    outcomes: list[Outcome]
    is_whole: bool


class _Step(NamedTuple):
    results: list[Graded | Refused]
    bookmark: str | None  # None at the end of the file
    taken: int
    percent: int


def create_job(uploader: Player, name: str, file: BinaryIO, variant: str = "") -> ImportJob:
    """Raises BadInput if the file is not text. `variant` is for puzzles that do not show theirs."""
    text = whole_text(file)
    bookmark = first_bookmark(variant) if variant else ""
    with transaction.atomic():
        job = ImportJob.objects.create(uploader=uploader, name=name, bookmark=bookmark)
        ImportText.objects.create(job=job, text=text)
    return job


def preview(job: ImportJob) -> Preview:
    text = _text_of(job)
    step = _read_on(text, job, PREVIEW_ENTRIES)
    return Preview(form_of(text), preview_batch(step.results), step.bookmark is None)


def start(job: ImportJob, status: str) -> bool:
    """Whether this call started it, and no earlier one."""
    waiting = ImportJob.objects.filter(pk=job.pk, stage=ImportJob.Stage.PREVIEW)
    started = waiting.update(stage=ImportJob.Stage.RUNNING, status=status)
    job.refresh_from_db()
    return bool(started)


def advance(job: ImportJob) -> bool:
    """Takes one step, unless another tab took it first. Returns whether this finished the job."""
    # Grading is slow, so it comes before the transaction.
    step = _read_on(_text_of(job), job, STEP_ENTRIES)
    is_last = step.bookmark is None
    with transaction.atomic():
        unmoved = ImportJob.objects.filter(pk=job.pk, stage=job.Stage.RUNNING, steps=job.steps)
        is_ours = unmoved.update(
            steps=job.steps + 1,
            bookmark=step.bookmark or "",
            taken=step.taken,
            percent=step.percent,
            stage=job.Stage.DONE if is_last else job.Stage.RUNNING,
        )
        if is_ours:
            _store(job, step.results)
        if is_ours and is_last:
            ImportText.objects.filter(job=job).delete()
    return bool(is_ours) and is_last


def _text_of(job: ImportJob) -> str:
    """Empty if another tab has just finished the job."""
    return ImportText.objects.filter(job=job).values_list("text", flat=True).first() or ""


def _read_on(text: str, job: ImportJob, most: int) -> _Step:
    """Grades entries from the job's cursor until there are enough, or the time is up."""
    deadline = monotonic() + STEP_SECONDS
    results: list[Graded | Refused] = []
    bookmark, taken = job.bookmark, job.taken
    while True:
        part = read_part(text, bookmark)
        percent = min(100 * part.end // max(len(text), 1), 99)
        for entry in part.entries[taken:]:
            if results and (len(results) >= most or monotonic() > deadline):
                return _Step(results, bookmark, taken, percent)
            results.append(assess(entry))
            taken += 1
        if part.bookmark is None:
            break
        bookmark, taken = part.bookmark, 0
        if monotonic() > deadline:
            return _Step(results, bookmark, taken, percent)
    return _Step(results, None, 0, 100)


def _store(job: ImportJob, results: list[Graded | Refused]) -> None:
    if job.uploader:
        job.uploader.lock()  # Locks go player first.
    outcomes = import_batch(results, job.status)
    if job.uploader:
        mark_seen(job.uploader, {outcome.game.pk for outcome in outcomes if outcome.game})
    ImportRemark.objects.bulk_create(
        ImportRemark(job=job, line=outcome.line, fate=outcome.fate, remark=outcome.remark)
        for outcome in outcomes
        if outcome.remark
    )
    games = [
        ImportedGame(job=job, game=game, line=line, is_new=fate != Fate.DUPLICATE)
        for line, fate, _remark, game in outcomes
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
