import re
import shutil
import subprocess

import polib
import pytest

from tests.servers import ROOT, SUDOKUSITE, site_environment

CATALOGUE = "sudokusite/locale/zh_Hans/LC_MESSAGES/django.po"
PLACEHOLDER = re.compile(r"%\(\w+\)[sdrf]|%[sd]|\{\w*\}|</?\w+")
NEW_PAGE = '{% load i18n %}{% translate "A sentence that only this test has." %}'


def entries(path=ROOT / CATALOGUE):
    read = polib.pofile if path.suffix == ".po" else polib.mofile
    found = read(str(path))
    assert found, f"{path} is missing or empty"
    return found


def translations(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def messages(path):
    return {(e.msgctxt or None, e.msgid, e.msgid_plural): translations(e) for e in entries(path)}


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    """The catalogue of a copy of the project, after adding a page and running `translations`."""
    copy = tmp_path_factory.mktemp("translations") / "project"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "data", "node_modules", "tests", "venv")
    shutil.copytree(ROOT, copy, ignore=left_out)
    (copy / "templates" / "added.html").write_text(NEW_PAGE)
    (copy / "node_modules").mkdir()
    (copy / "node_modules" / "library.py").write_text('_("Not ours")')
    environment = site_environment(copy / "data", PYTHONPATH=str(copy))
    subprocess.run([*SUDOKUSITE, "translations"], env=environment, cwd=copy.parent, check=True)
    return copy / CATALOGUE


@pytest.mark.needs("xgettext")
def test_the_catalogue_holds_exactly_the_marked_strings(updated):
    added = (None, "A sentence that only this test has.", "")
    assert messages(updated) == messages(ROOT / CATALOGUE) | {added: [""]}, "run `translations`"


@pytest.mark.needs("xgettext")
def test_updating_leaves_no_locations_guesses_or_foreign_strings(updated):
    catalogue = entries(updated)
    assert catalogue.find("A sentence that only this test has.").msgstr == ""
    assert catalogue.find("Not ours") is None
    assert [e.msgid for e in catalogue if e.occurrences or e.obsolete or e.fuzzy] == []


def test_every_string_is_translated():
    assert [entry.msgid for entry in entries() if not entry.translated()] == []


def test_translations_keep_their_placeholders_and_tags():
    changed = [
        entry.msgid
        for entry in entries()
        for text in filter(None, translations(entry))
        if set(PLACEHOLDER.findall(text))
        != set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
    ]
    assert changed == []


def test_the_compiled_catalogue_is_current():
    source = ROOT / CATALOGUE
    translated = {key: texts for key, texts in messages(source).items() if all(texts)}
    assert messages(source.with_suffix(".mo")) == translated, "run `translations`"
