import re
import shutil
import subprocess

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from tests.servers import ROOT, SUDOKUSITE, site_environment

LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%\(\w+\)[sdrf]|%[sd]|\{\w*\}|</?\w+")
NEW_PAGE = '{% load i18n %}{% translate "A sentence that only this test has." %}'


@pytest.fixture(params=LOCALES)
def catalogue(request):
    """The path of each language's catalogue in turn, from the project's root."""
    return f"sudokusite/locale/{request.param}/LC_MESSAGES/django.po"


def entries(path):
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
    """A copy of the project, after adding a page and running `translations`."""
    copy = tmp_path_factory.mktemp("translations") / "project"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "data", "node_modules", "tests", "venv")
    shutil.copytree(ROOT, copy, ignore=left_out)
    (copy / "templates" / "added.html").write_text(NEW_PAGE)
    (copy / "node_modules").mkdir()
    (copy / "node_modules" / "library.py").write_text('_("Not ours")')
    environment = site_environment(copy / "data", PYTHONPATH=str(copy))
    subprocess.run([*SUDOKUSITE, "translations"], env=environment, cwd=copy.parent, check=True)
    return copy


@pytest.mark.needs("xgettext")
def test_the_catalogue_holds_exactly_the_marked_strings(updated, catalogue):
    added = (None, "A sentence that only this test has.", "")
    expected = messages(ROOT / catalogue) | {added: [""]}
    assert messages(updated / catalogue) == expected, "run `translations`"


@pytest.mark.needs("xgettext")
def test_updating_leaves_no_locations_guesses_or_foreign_strings(updated, catalogue):
    found = entries(updated / catalogue)
    assert found.find("A sentence that only this test has.").msgstr == ""
    assert found.find("Not ours") is None
    assert [e.msgid for e in found if e.occurrences or e.obsolete or e.fuzzy] == []


def test_every_string_is_translated(catalogue):
    assert [entry.msgid for entry in entries(ROOT / catalogue) if not entry.translated()] == []


def test_translations_keep_their_placeholders_and_tags(catalogue):
    changed = [
        entry.msgid
        for entry in entries(ROOT / catalogue)
        for text in filter(None, translations(entry))
        if set(PLACEHOLDER.findall(text))
        != set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
    ]
    assert changed == []


def test_every_count_has_all_the_plural_forms_of_its_language(catalogue):
    found = entries(ROOT / catalogue)
    forms = int(re.search(r"nplurals=(\d+)", found.metadata["Plural-Forms"])[1])
    assert [e.msgid for e in found if e.msgid_plural and len(e.msgstr_plural) != forms] == []


def test_the_compiled_catalogue_is_current(catalogue):
    source = ROOT / catalogue
    translated = {key: texts for key, texts in messages(source).items() if all(texts)}
    assert messages(source.with_suffix(".mo")) == translated, "run `translations`"
