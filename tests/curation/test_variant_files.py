import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.engine.formats import read_text
from games.engine.levels import LEVELS_OF
from games.models import Game
from tests.formats.puzzles import SOLO

# A second killer without givens, whose puzzle is therefore the first one's.
KILLER = (
    "3x3k:zzzc,"
    "_aab_a_a_aa_a_a__b_a_aa__a_aa_a_aba_b__a_aabb__a__a__a_a_aaa"
    "______________________aa__a___aaa_aaa,"
    "13_6a6a20b19a6a7_12a9b18_13b12b5b15a12b13_14c16a8b3a7a9_13a1"
    "3b16_12b9a17c19a8_18b11a13c13e"
)
IDS = [*SOLO.values(), KILLER]
DIAGONAL = next(read_text(SOLO["diagonal"])).puzzle


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


def stored():
    return [(game.puzzle, game.geometry) for game in Game.objects.order_by("pk")]


def shapes(text):
    return [(entry.puzzle, entry.geometry) for entry in read_text(text)]


@pytest.fixture
def imported(db, tmp_path):
    (tmp_path / "solo.txt").write_text("\n".join(IDS))
    assert "Added 7, duplicates 0" in run("import_games", tmp_path / "solo.txt")


@pytest.mark.parametrize("form", ["json", "solo"])
def test_an_export_of_every_variant_reads_back_the_same(imported, tmp_path, form):
    file = tmp_path / f"all.{form}"
    run("export_games", file, "--variant", "all")
    assert shapes(file.read_text()) == stored() == shapes("\n".join(IDS))
    assert "Added 0, duplicates 7" in run("import_games", file)
    assert all(game.level_id in LEVELS_OF[game.variant] for game in Game.objects.all())


def test_an_export_is_classic_unless_told_and_refuses_what_it_cannot_hold(imported, tmp_path):
    assert shapes(run("export_games")) == shapes(SOLO["classic"])
    for form in ("lines", "csv"):
        small = run("export_games", "--variant", "4x4", "--variant", "6x6", "--format", form)
        assert shapes(small) == stored()[:2]
    with pytest.raises(CommandError, match="cannot hold these variants: Diagonal, Jigsaw, Killer"):
        run("export_games", tmp_path / "all.csv", "--variant", "all")
    assert not (tmp_path / "all.csv").exists()


def test_the_admin_says_that_a_format_cannot_hold_a_variant(imported, admin_client):
    chosen = list(Game.objects.values_list("pk", flat=True))
    data = {"action": "export_action", "_selected_action": chosen, "format": "opensudoku"}
    assert "cannot hold these variants: 4×4" in admin_client.post("/admin/games/game/", data).text


def test_the_admin_imports_variants_and_takes_plain_cells_as_a_diagonal(admin_client):
    file = SimpleUploadedFile("games.txt", f"{DIAGONAL}\n{SOLO['killer']}".encode())
    data = {"file": file, "variant": "diagonal"}
    page = admin_client.post("/admin/curation/importjob/add/", data).url
    assert "Killer · " in admin_client.get(page).text
    admin_client.post(page, {"status": "published"})
    assert stored() == shapes(f"{SOLO['diagonal']}\n{SOLO['killer']}")


@pytest.mark.parametrize("variant", SOLO)
def test_what_generate_prints_is_graded_as_the_same_game(variant, tmp_path):
    arguments = ["generate", "--variant", variant, "--level", "easy", "--seed", "1"]
    made = json.loads(run(*arguments, "--json"))
    assert (made["variant"], len(made["regions"])) == (variant, made["size"] ** 2)
    del made["seed"]
    for text in (run(*arguments), json.dumps(made)):
        (tmp_path / "game").write_text(text)
        graded = json.loads(run("grade", tmp_path / "game", "--json", "--explain"))
        assert graded.items() >= made.items()
        assert graded["steps"]


def test_a_level_that_a_variant_lacks_is_refused():
    with pytest.raises(CommandError, match=r"4x4 has no level 'hard'\. It has easy"):
        run("generate", "--variant", "4x4", "--level", "hard")


@pytest.mark.parametrize("variant", SOLO)
def test_a_pasted_variant_can_be_graded_and_edited(db, client, variant):
    page = client.post("/own/", {"puzzle": SOLO[variant]}, follow=True)
    assert stored() == shapes(SOLO[variant])
    form = client.get(f"/own/?{page.context['address']}").context["grid"]
    data = {"digits": form["digits"], "variant": variant, "layout": form["shape"]["layout"]}
    assert client.post("/own/", data).url == page.redirect_chain[-1][0]


def test_the_api_takes_a_diagonal_by_name_and_names_a_cause(api):
    def enter(**body):
        return api.post("/api/v1/games/", body)

    game = enter(puzzle=DIAGONAL, variant="diagonal").json()
    assert (game["variant"], game["expected_ms"], game["expected_is_guess"]) == (
        "diagonal",
        0,
        True,
    )
    assert "9jk is a jigsaw killer" in enter(puzzle=KILLER.replace("3x3k", "9jk")).text


@pytest.mark.parametrize("query", ["variant=killer&layout=5=x", "variant=jigsaw", "variant=16"])
def test_a_link_with_a_damaged_layout_opens_a_classic_grid(db, client, query):
    assert client.get(f"/own/?{query}").context["grid"]["shape"]["variant"] == "classic"


def test_an_own_killer_is_named_as_its_link_names_it(client, db):
    page = client.post("/own/", {"puzzle": KILLER}, follow=True)
    assert f"<h1>{Game.objects.get().level_id.title()} Killer Sudoku</h1>" in page.text


def test_text_without_a_puzzle_is_told_of_small_grids(client, db):
    page = client.post("/own/", {"puzzle": "3x3kda"})
    assert "81, 36 or 16 cells" in page.text
