"""The history and import reports store codes. Earlier releases stored English."""

import re
import string
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import translation

from curation.history import entry_text
from curation.models import ImportJob
from games.causes import explain
from games.engine import errors
from games.engine.formats.errors import SENTENCES

upgrade = import_module("curation.migrations.0011_sentences_as_codes")
VALUES = {"level": "hard", "old": "easy", "status": "unlisted", "old_status": "Published"}
NAMES = {"CSV", "JSON", "XML", "Solo", "SudokuPad", "puzzles"}  # the last of f-puzzles


def details_of(sentence):
    names = [name for _, name, _, _ in string.Formatter().parse(sentence) if name]
    unit = "cage" if "row" in names else "box"
    return {name: (VALUES | {"unit": unit, "character": "?"}).get(name, 7) for name in names}


def is_chinese(text):
    return set(re.findall(r"[A-Za-z]{3,}", text)) <= NAMES


def test_every_cause_that_the_engine_gives_has_its_own_translated_sentence():
    causes = errors._SENTENCES | errors._REASONS | SENTENCES
    with translation.override("zh-hans"):
        sentences = [explain(cause, details_of(english)) for cause, english in causes.items()]
    assert len(set(sentences)) == len(causes)
    assert [sentence for sentence in sentences if not is_chinese(sentence)] == []


@pytest.mark.parametrize(("character", "shown"), [("\u200b", r"\u200b"), ("\ud800", r"\ud800")])
def test_a_character_that_cannot_be_seen_is_spelled_out(character, shown):
    assert shown in explain("character", {"character": character})


def test_an_earlier_history_reads_as_it_did_and_is_translated(curator, game):
    stored = [sentence.format(**details_of(sentence)) for sentence in upgrade.HISTORY]
    for sentence in [*stored, "Never heard of."]:
        LogEntry.objects.log_actions(curator.user_id, [game], CHANGE, sentence)
    upgrade.convert_all(apps, None)
    *known, unknown = LogEntry.objects.order_by("pk")
    reworded = set(stored) - set(map(entry_text, known))
    assert reworded == {"No longer the hard daily of 7. Published."}
    with translation.override("zh-hans"):
        assert [text for text in map(entry_text, known) if not is_chinese(text)] == []
        assert entry_text(unknown) == "Never heard of."


def test_every_remark_of_an_earlier_report_is_translated(db):
    job = ImportJob.objects.create(name="old")
    for sentence in upgrade.REMARKS:
        job.remarks.create(line=1, fate="refused", remark=sentence.format(**details_of(sentence)))
    upgrade.convert_all(apps, None)
    with translation.override("zh-hans"):
        assert [remark.text for remark in job.remarks.all() if not is_chinese(remark.text)] == []


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Row 3 of the grid has 1 cells, not 9.", "Row 3 has 1 cell, not 9."),
        ("Row 3 of the grid has 5 cells, not 6.", "Row 3 of the grid has 5 cells, not 6."),
        ("The puzzle has 15 cells, not 16.", "The puzzle has 15 cells, not 16."),
        ("The grid has 8 regions, not 9.", "The grid has 8 regions, not 9."),
        ("100% unknown", "100% unknown"),
    ],
)
def test_an_earlier_remark_keeps_its_details(db, stored, shown):
    job = ImportJob.objects.create(name="old")
    job.remarks.create(line=1, fate="refused", remark=stored)
    upgrade.convert_all(apps, None)
    assert job.remarks.get().text == shown
