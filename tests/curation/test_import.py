import io
import json
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse

from curation import importing
from curation.history import entry_text
from curation.models import ImportChunk, ImportJob
from games.models import Game
from tests.curation.admin_pages import import_file, run, send
from tests.factories import make_game, make_player, start
from tests.formats.puzzles import SAMPLES, A, B

EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
NEEDS_GUESSING = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"


def check(name, puzzles, refusals):
    assert sorted(puzzles) == sorted(each for each in EXPECTED[name] if isinstance(each, str))
    expected = [each for each in EXPECTED[name] if isinstance(each, dict)]
    for refusal, each in zip(refusals, expected, strict=True):
        assert refusal.startswith(f"Line {each['line']}: ")
        assert all(part in refusal.lower() for part in each["cause"].split("; "))
    return bool(expected)


def stored():
    return Game.objects.values_list("puzzle", flat=True)


@pytest.mark.parametrize("name", EXPECTED)
def test_grade_gives_what_a_sample_expects(name):
    status, out, err = run("grade", SAMPLES / name)
    assert status == check(name, [line[:81] for line in out.splitlines()], err.splitlines())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_gives_what_a_sample_expects(db, name):
    status, _out, err = run("import_games", SAMPLES / name)
    assert status == check(name, stored(), err.splitlines())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_admin_gives_what_a_sample_expects(curator_client, name):
    page = import_file(curator_client, (SAMPLES / name).read_bytes()).context["page"]
    check(name, stored(), [str(remark) for remark in page if remark.fate == "refused"])


def test_the_command_reads_standard_input_and_reports_duplicates(db, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{A}\n{B}\n{A}\n".encode())))
    status, out, _err = run("import_games", "-", "--status", "unlisted")
    assert status == 0
    assert out.splitlines() == [
        f"Line 3: Already stored as game {Game.objects.get(puzzle=A)} (unlisted).",
        "Added 2, duplicates 1, refused 0.",
    ]


def test_the_command_names_a_missing_file(db, tmp_path):
    assert run("import_games", tmp_path / "missing.txt")[0] == 2


def test_the_preview_shows_no_digits_and_stores_nothing(curator_client, game):
    url = send(curator_client, f"{A}\n{A}\n{game.puzzle}\n{B[:80]}\n").url
    page = curator_client.get(url).text
    assert "The file has 4 entries" in page
    assert "Repeats an entry above" in page
    assert f"Already stored as game {game.code}" in page
    assert "80 cells, not 81" in page
    assert A not in page
    assert list(stored()) == [game.puzzle]


def test_the_preview_counts_the_whole_file_which_is_parsed_once(curator_client, monkeypatch):
    url = send(curator_client, json.dumps([A] * 60 + [B[:80]] * 1200 + [B])).url
    monkeypatch.setattr(importing, "read_text", None)
    page = " ".join(curator_client.get(url).text.split())
    assert "The file has 1261 entries. 1200 cannot be read. Below are its first" in page
    curator_client.post(url, {"status": "published"})
    while "data-advance" in curator_client.get(url).text:
        curator_client.post(url)
    job = ImportJob.objects.get()
    assert (job.added, job.duplicates, job.refused) == (2, 59, 1200)


def test_the_uploader_has_seen_new_games_and_duplicates(curator_client, curator, game):
    import_file(curator_client, f"{A}\n{game.puzzle}\n", "unlisted")
    assert dict(Game.objects.values_list("puzzle", "status")) == {
        A: "unlisted",
        game.puzzle: "published",
    }
    assert {start(curator, each).unranked_reason for each in Game.objects.all()} == {"seen"}


def test_the_report_gives_the_codes_in_the_files_order_and_a_link_to_those_games(
    curator_client, game
):
    make_game(seed="not in the file")
    new = [NEEDS_GUESSING, B, A]
    lines = [*new[:2], game.puzzle, B, *new[2:]]
    report = import_file(curator_client, "\n".join(lines))
    assert [row.line for row in report.context["games"]] == [1, 2, 3, 5]
    codes = [Game.objects.get(puzzle=puzzle).code for puzzle in dict.fromkeys(lines)]
    assert re.findall(r">(\w{10})</a></td>", report.text) == codes

    def listed(link):
        page = curator_client.get(re.search(f'href="([^"]+)">{link}', report.text)[1])
        return [each.puzzle for each in page.context["cl"].result_list]

    assert listed("See the games that it added") == new
    assert listed("See every game in the file") == list(dict.fromkeys(lines))
    assert list(stored().order_by("pk"))[2:] == new


def test_a_puzzle_that_needs_guessing_is_stored_but_never_dealt(curator_client):
    assert "never dealt: it needs guessing" in import_file(curator_client, NEEDS_GUESSING).text
    assert (Game.objects.count(), Game.objects.dealable().count()) == (1, 0)


def test_a_long_import_is_resumed_by_another_curator(curator_client, admin_client, monkeypatch):
    monkeypatch.setattr(importing, "STEP_ENTRIES", 70)
    progress = import_file(curator_client, f"{A}\n" + f"{B[:80]}\n" * 450 + B)
    assert "data-advance" in progress.text
    url = progress.request["PATH_INFO"]
    while "data-advance" in admin_client.get(url).text:
        admin_client.post(url)
    pages = [admin_client.get(url, {"page": page}).context["page"] for page in range(1, 6)]
    assert [remark.line for page in pages for remark in page] == list(range(2, 452))
    assert sorted(stored()) == [A, B]
    assert not ImportChunk.objects.exists()
    assert entry_text(LogEntry.objects.latest("pk")) == "Added 2, duplicates 0, refused 450."


def test_a_step_that_two_tabs_take_counts_once(curator, monkeypatch):
    monkeypatch.setattr(importing, "STEP_ENTRIES", 1)
    job = importing.create_job(curator, "two.txt", io.BytesIO(f"{A}\n{B}\n".encode()))
    assert [importing.start(job, status) for status in ("unlisted", "published")] == [True, False]
    finished = []
    for _step in range(2):
        finished += map(importing.advance, [ImportJob.objects.get(), ImportJob.objects.get()])
    job.refresh_from_db()
    assert finished == [False, False, True, False]
    assert (job.added, job.duplicates, job.status) == (2, 0, "unlisted")


def test_a_step_ends_when_its_time_is_up(curator_client, monkeypatch):
    monkeypatch.setattr("curation.steps.STEP_SECONDS", -1)
    import_file(curator_client, f"{A}\n{B}\n")
    assert list(stored()) == [A]


@pytest.mark.parametrize(
    ("size", "start", "cause"),
    [
        (importing.MAX_BYTES + 1, b"", "limit of 10 MB"),
        (importing.MAX_BYTES + 100_000, b"", "limit of 10 MB"),
        (100, b"%PDF-1.7", "This is a PDF file"),
        (0, b"", "is empty"),
    ],
)
def test_an_unusable_file_is_refused_at_upload(curator_client, size, start, cause):
    errors = send(curator_client, start.ljust(size)).context["errors"]
    assert cause in errors[0]
    assert not ImportJob.objects.exists()


def test_xml_entities_are_not_expanded(curator_client):
    xml = f'<!DOCTYPE opensudoku [<!ENTITY a "{A}">]><opensudoku><game data="&a;"/></opensudoku>'
    assert "declares entities" in import_file(curator_client, xml).text
    assert not stored()


def test_an_import_cannot_make_future_dailies(curator_client):
    assert "published or unlisted" in import_file(curator_client, A, "reserved").text
    assert not stored()


def test_discarding_an_import_keeps_its_games(curator_client):
    import_file(curator_client, f"{A}\n{A}\n")
    assert "puzzles.txt" in curator_client.get("/admin/curation/importjob/").text
    url = reverse("admin:curation_importjob_delete", args=[ImportJob.objects.get().pk])
    curator_client.post(url, {"post": "yes"})
    assert (ImportJob.objects.count(), list(stored())) == (0, [A])


def test_staff_need_permission_to_import(curator_client, client):
    url = send(curator_client, A).url
    user = make_player("Stan", is_staff=True).user
    client.force_login(user)
    assert (send(client, A).status_code, client.get(url).status_code) == (403, 403)
    user.user_permissions.add(Permission.objects.get(codename="view_importjob"))
    assert client.get(url).status_code == 200
    assert client.post(url, {"status": "published"}).status_code == 403


def test_an_upload_needs_the_csrf_token(curator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(curator.user)
    assert send(client, A).status_code == 403
