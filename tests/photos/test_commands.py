import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.engine.generator import generate
from games.models import Game
from tests.formats.puzzles import A_ANSWER, A
from tests.photos.drawing import photo_of

SMUDGED = 12


@pytest.fixture
def run(monkeypatch):
    def run(command, data, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        call_command(command, "-", *options)

    return run


def test_grade_reads_a_photo_like_any_puzzle(tmp_path, run, capsys):
    (tmp_path / "photo").write_bytes(photo_of(A))
    call_command("grade", str(tmp_path / "photo"), "--json")
    run("grade", A.encode(), "--json")
    photo, text = map(json.loads, capsys.readouterr().out.splitlines())
    assert photo == text | {"doubtful": []}


def test_grade_names_doubtful_cells_and_its_output_reads_back(run, capsys):
    run("grade", photo_of(A, smudge=[SMUDGED]))
    assert "Doubtful cells: r2c4." in capsys.readouterr().err
    run("grade", photo_of(A, smudge=[SMUDGED]), "--json")
    output = capsys.readouterr().out
    assert json.loads(output)["doubtful"] == [SMUDGED]
    run("grade", output.encode(), "--json")
    assert json.loads(capsys.readouterr().out)["answer"] == A_ANSWER


def test_a_refusal_has_the_reading_if_there_is_one(run, capsys):
    for data in (photo_of(A, cut=1), photo_of(A)[:2000]):
        with pytest.raises(CommandError, match="1 refused"):
            run("grade", data, "--json")
    cut, broken = map(json.loads, capsys.readouterr().out.splitlines())
    assert (cut["line"], cut["cause"], cut["reading"]) == (1, "cut_off_grid", "0" * 9 + A[9:])
    assert cut["doubtful"] == list(range(9))
    assert (list(broken), broken["cause"]) == (["line", "error", "cause"], "picture_format")


def test_a_photo_of_a_diagonal_needs_its_variant(run, capsys):
    game = generate("hard", "1", variant="diagonal")
    with pytest.raises(CommandError):
        run("grade", photo_of(game.puzzle))
    run("grade", photo_of(game.puzzle), "--json", "--variant", "diagonal")
    assert json.loads(capsys.readouterr().out)["answer"] == game.answer


@pytest.mark.django_db
def test_only_a_photo_beyond_doubt_is_imported(run):
    before = Game.objects.count()
    with pytest.raises(CommandError, match="r2c4"):
        run("import_games", photo_of(A, smudge=[SMUDGED]))
    with pytest.raises(CommandError):
        run("import_games", photo_of("0" * 81))
    assert Game.objects.count() == before
    run("import_games", photo_of(A))
    assert Game.objects.filter(puzzle=A).exists()
