"""An unfinished import kept its file and a bookmark. It gets the entries that it has yet to take."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from games.engine.assessment import Refused, assess
from games.engine.formats import Entry, read_text
from games.engine.formats.reader import form_of

CHUNK_ENTRIES = 500


def entries_left(job: Any, entries: Iterable[Entry], games: set[object]) -> Iterator[Entry]:
    """The reader has changed, so a count of entries gives no place in the file.

    An entry is passed over only if its game is stored, or it was refused and still would be.
    """
    stored = job.added + job.duplicates
    refused = Counter(job.remarks.filter(fate="refused").values_list("line", flat=True))
    for entry in entries:
        if stored and (entry.puzzle, entry.geometry.variant, entry.geometry.layout) in games:
            stored -= 1
        elif refused[entry.line] and isinstance(assess(entry), Refused):
            refused[entry.line] -= 1
        else:
            yield entry


def dump(entry: Entry) -> list[object]:
    shape = entry.geometry
    error = entry.error and [entry.error.cause, entry.error.details]
    layout = shape.variant != "classic" and [shape.variant, shape.size, shape.regions, shape.cages]
    return [entry.line, entry.puzzle, error, layout]


def read_files(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    files = apps.get_model("curation", "ImportText").objects.using(alias)
    if not files.exists():
        return
    games = apps.get_model("games", "Game").objects.using(alias)
    games = set(games.values_list("puzzle", "variant", "layout"))
    for file in files.select_related("job"):
        job = file.job
        variant = json.loads(job.bookmark or "{}").get("variant")
        entries = list(entries_left(job, read_text(file.text, variant), games))
        job.form = form_of(file.text)
        job.taken = job.added + job.duplicates + job.refused
        job.total = job.taken + len(entries)
        job.unreadable = sum(entry.puzzle is None for entry in entries)
        job.save()
        for at in range(0, len(entries), CHUNK_ENTRIES):
            run = list(map(dump, entries[at : at + CHUNK_ENTRIES]))
            job.chunks.create(start=job.taken + at, entries=json.dumps(run))


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0007_follow_earlier_moderation"),
        ("games", "0006_variants"),
    ]

    operations = [
        migrations.AddField(
            model_name="importjob",
            name="form",
            field=models.CharField(default="text", max_length=4),
        ),
        migrations.AddField(
            model_name="importjob", name="total", field=models.PositiveIntegerField(default=0)
        ),
        migrations.AddField(
            model_name="importjob", name="unreadable", field=models.PositiveIntegerField(default=0)
        ),
        migrations.CreateModel(
            name="ImportChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "start",
                    models.PositiveIntegerField(help_text="How many entries come before these."),
                ),
                ("entries", models.TextField(help_text="A JSON array.")),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="curation.importjob",
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(read_files, migrations.RunPython.noop),
    ]
