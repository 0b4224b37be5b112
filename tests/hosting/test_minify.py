"""Minifying changes no script's meaning. tests/browser/test_pages_minified.py checks the styles."""

import json
import subprocess

import pytest
import rcssmin
import rjsmin
from django.conf import settings as project
from django.core.files.storage import storages
from django.core.management import call_command

from sudokusite.storage import SiteStorage

PRINT_TREES = """
import { readFileSync } from "node:fs";
import { parse } from "acorn";
const trees = JSON.parse(readFileSync(0, "utf8")).map((source) =>
  parse(source, { ecmaVersion: "latest", sourceType: "module" }),
);
const withoutPlaces = (key, value) => (key === "start" || key === "end" ? undefined : value);
console.log(JSON.stringify(trees, withoutPlaces));
"""
SOURCES = {
    "js/a.js": "// Why.\nexport const a = 1;\n",
    "css/a.css": "/* Why. */\na {\n  color: red;\n}\n",
    "library/js/a.js": "// Licence.\nconst a = 1;\n",
}


def trees(sources):
    command = ["node", "--input-type=module", "--eval", PRINT_TREES]
    given = json.dumps(sources).encode()
    return json.loads(subprocess.check_output(command, input=given, cwd=project.BASE_DIR))


@pytest.mark.needs("node")
def test_every_minified_script_parses_to_the_tree_of_its_source():
    if not (project.BASE_DIR / "node_modules/acorn").exists():
        pytest.skip("Needs acorn: run `npm ci`.")
    ours = [path.read_text("utf-8") for path in project.BASE_DIR.glob("static/js/**/*.js")]
    assert ours
    minified = [rjsmin.jsmin(source) for source in ours]
    for script, before, after in zip(minified, trees(ours), trees(minified), strict=True):
        assert after == before, script


@pytest.fixture
def source(settings, tmp_path):
    for name, text in SOURCES.items():
        path = tmp_path / "source" / name
        path.parent.mkdir(parents=True)
        path.write_text(text, newline="\n")
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = dict(settings.STORAGES)  # Makes Django drop the storage that it holds.
    return tmp_path / "source"


@pytest.mark.parametrize("link", [False, True])
def test_collecting_twice_minifies_our_copies_and_nothing_else(source, settings, link):
    for _ in range(2):
        call_command("collectstatic", interactive=False, link=link, verbosity=0)
        names = map(storages["staticfiles"].stored_name, SOURCES)
        collected = [(settings.STATIC_ROOT / name).read_text() for name in names]
        assert collected == ["export const a=1;", "a{color:red}", SOURCES["library/js/a.js"]]
    assert {name: (source / name).read_text() for name in SOURCES} == SOURCES


@pytest.mark.parametrize("library", [rjsmin, rcssmin])
def test_another_minifier_means_collecting_anew_under_other_names(source, monkeypatch, library):
    call_command("collectstatic", interactive=False, verbosity=0)
    before = SiteStorage().stored_name("js/a.js")
    monkeypatch.setattr(library, "__version__", "99")
    assert SiteStorage().stored_name("js/a.js") == "js/a.js"
    assert SiteStorage().hashed_name("js/a.js", filename=before) != before


def test_a_style_sheet_is_collected_with_the_sheets_that_it_imports(source, settings):
    (source / "css/page.css").write_text('@import "a.css";\nb {\n  top: 0;\n}\n')
    call_command("collectstatic", interactive=False, verbosity=0)
    name = storages["staticfiles"].stored_name("css/page.css")
    assert (settings.STATIC_ROOT / name).read_text() == "a{color:red}b{top:0}"
