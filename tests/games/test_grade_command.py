import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.formats.links import CLASSIC, link
from tests.formats.puzzles import A_ANSWER, SAMPLES, A, B

COMMAND = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), "grade"]
FEW_CLUES = "3.71..5.2......1.3..2..5.4...4.69.....1....9..2...........7..6..8...2....53.9...."
BEYOND_TECHNIQUES = (
    "900003208006070500803000740007036005000000000100059300091000000000007600008960000"
)


@pytest.fixture
def grade(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "puzzles.txt"
        path.write_text(text)
        call_command("grade", str(path), "--json", *options)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.fixture
def environment(tmp_path):
    return os.environ | {"SUDOKU_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}


def test_json_has_the_puzzle_its_answer_and_its_grade(grade):
    (result,) = grade(A)
    shape = ["variant", "size", "regions", "cages"]
    assert list(result) == ["puzzle", "answer", "level", "score", "hardest", *shape]
    assert (result["puzzle"], result["answer"]) == (A, A_ANSWER)


def test_json_has_a_title_and_an_author_if_the_puzzle_has_them(grade):
    (result,) = grade(link(CLASSIC, title="Sunday", author="Ada"))
    assert (result["title"], result["author"]) == ("Sunday", "Ada")


def test_few_clues_do_not_make_a_puzzle_hard(grade):
    assert grade(FEW_CLUES)[0]["level"] in ("easy", "medium")


def test_the_output_reads_back(grade):
    results = grade(f"{A}\n{B}")
    assert grade("\n".join(map(json.dumps, results))) == results


def test_explained_steps_lead_to_the_answer_and_read_back(grade):
    (result,) = grade(FEW_CLUES, "--explain")
    grid = list(result["puzzle"])
    for step in result["steps"]:
        ((cell, digit),) = step["placements"]
        grid[cell] = str(digit)
        assert f"Put {digit} in" in step["text"]
    assert "".join(grid) == result["answer"]
    assert grade(json.dumps(result), "--explain") == [result]


def test_explain_numbers_the_steps_and_says_where_they_run_out(tmp_path, capsys):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{FEW_CLUES}\n{BEYOND_TECHNIQUES}")
    call_command("grade", str(path), "--explain")
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].startswith("   1. Hidden single: ")
    assert lines[58].startswith("  58. ")
    assert lines[59].endswith("trial")
    assert lines[-1].endswith("trial and error.")


def test_a_solution_alone_is_refused(grade, capsys):
    with pytest.raises(CommandError):
        grade(A_ANSWER)
    assert json.loads(capsys.readouterr().out)["cause"] == "no_blanks"


def test_plain_results_go_to_stdout_and_refusals_to_stderr(capsys):
    with pytest.raises(CommandError, match="2 graded, 3 refused"):
        call_command("grade", str(SAMPLES / "some-bad-lines.sdm"))
    out, err = capsys.readouterr()
    assert out.startswith(A)
    assert len(out.splitlines()) == 2
    assert "Line 3: The puzzle has 80 cells, not 81." in err


@pytest.mark.parametrize(("name", "cause"), [("missing.txt", "No such file"), ("", "is a folder")])
def test_a_path_that_cannot_be_read_is_named(tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause) as raised:
        call_command("grade", str(tmp_path / name))
    assert raised.value.returncode == 2


@pytest.mark.slow
@pytest.mark.parametrize("more", [[], ["--explain"]])
def test_a_large_job_from_stdin_keeps_its_order_and_needs_no_database(environment, tmp_path, more):
    text = f"{A}\n{B}\n" * 110 + f"5.3E+80\n{A[1:]}\n"
    done = subprocess.run(
        [*COMMAND, "-", "--json", *more],
        input=text.encode(),
        capture_output=True,
        env=environment,
        check=False,
    )
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [r.get("puzzle") or r["line"] for r in results] == [A, B] * 110 + [221, 222]
    assert done.returncode == 1
    assert not list(tmp_path.glob("*.sqlite*"))


def test_a_closed_pipe_ends_the_command_quietly(environment):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "-"],
        input=A.encode(),
        stdout=writer,
        stderr=subprocess.PIPE,
        env=environment,
        check=False,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
