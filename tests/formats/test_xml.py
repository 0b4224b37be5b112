from tests.formats.puzzles import A_ANSWER, A, B, read


def collection(*games):
    return "\n".join(["<opensudoku>", *(f'<game data="{g}"/>' for g in games), "</opensudoku>"])


def test_a_bad_game_is_named_and_the_others_load():
    faults = [(3, "cell_count"), (4, "missing_puzzle"), (5, "broken_saved_game")]
    assert read(collection(A, A[1:], "", "1|-|0|", B)) == [A, *faults, B]


def test_a_saved_game_with_two_kinds_of_notes_gives_its_clues():
    cells = (f"{digit}|0|0|{int(clue == '0')}|" for clue, digit in zip(A, A_ANSWER, strict=True))
    assert read(collection("version: 4&#10;" + "".join(cells))) == [A]


def test_entities_are_not_expanded():
    doctype = f'<?xml version="1.0"?>\n<!DOCTYPE opensudoku [<!ENTITY p "{A}">]>\n'
    assert read(doctype + collection("&p;")) == [(2, "xml_entities")]


def test_games_before_a_break_still_load():
    assert read(collection(A, B)[:-30]) == [A, (3, "broken_xml")]


def test_a_bare_ampersand_is_forgiven():
    assert read(collection(A).replace("\n", "<name>Q&A &amp; more</name>", 1)) == [A]


def test_other_xml_is_searched_for_puzzles():
    text = f'<?xml version="1.0"?><all><p>{A}</p><answer>{A_ANSWER}</answer><p grid="{B}"/></all>'
    assert read(text) == [A, B]


def test_nesting_and_values_have_limits():
    assert read("<opensudoku>" + "<a>" * 1000) == [(1, "too_deep")]
    assert read(collection(A, "1" * 1_200_000)) == [A, (3, "value_too_long")]
