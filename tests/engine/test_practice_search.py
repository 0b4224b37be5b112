from games.engine import practice_search
from games.engine.grader import grade
from games.engine.practice import listed_puzzles


def test_the_search_drops_a_stale_puzzle_and_finds_another(monkeypatch):
    listed = {name: puzzles[:1] for name, puzzles in listed_puzzles().items()}
    stale = listed | {"pointing": listed["hidden_single"]}
    monkeypatch.setattr(practice_search, "listed_puzzles", lambda: stale)
    monkeypatch.setattr(practice_search, "WANTED", 1)
    first, *_, last = practice_search.search(range(100))
    assert first["pointing"] == []
    assert [grade(puzzle).hardest for puzzle in last["pointing"]] == ["pointing"]
    assert last["jellyfish"] == listed["jellyfish"]
