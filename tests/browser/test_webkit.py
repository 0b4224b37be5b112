"""A whole game in WebKit, since many phones run Safari."""

from selenium.webdriver import ActionChains

from solves.models import Attempt

COLLECT_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
# The board and its keys must act on the pointer's release alone.
DROP_CLICKS = 'addEventListener("click", (event) => event.stopPropagation(), true);'


def open_board(webkit):
    webkit.by_role("grid", "Sudoku board")
    cells = webkit.all_by_role("gridcell")
    webkit.wait_until(lambda: cells[-1].accessible_name.startswith("Row 9, column 9"))
    webkit.driver.execute_script(COLLECT_ERRORS + DROP_CLICKS)
    return cells


def press_digit(webkit, cell, digit):
    """On a busy machine a press can last so long that it is a hold, which makes a note."""
    for _ in range(3):
        webkit.press(webkit.by_role("button", digit))
        webkit.wait_until(lambda: cell.text)
        if cell.get_property("textContent") == digit:
            return
        ActionChains(webkit.driver).send_keys("u").perform()
        webkit.wait_until(lambda: not cell.text)
    raise AssertionError("Every press made a note")


def test_a_game_is_played_from_the_home_page_to_its_result(webkit):
    webkit.goto("/")
    webkit.by_role("button", "Easy").click()
    cells = open_board(webkit)
    attempt = Attempt.objects.get()
    puzzle, answer = attempt.game.puzzle, attempt.game.answer
    assert "".join(cell.text or "0" for cell in cells) == puzzle
    filled, noted, *others = [cell for cell, digit in enumerate(puzzle) if digit == "0"]

    webkit.press(cells[filled])
    press_digit(webkit, cells[filled], answer[filled])
    webkit.press(cells[noted])
    webkit.press(webkit.by_role("button", "Notes"))
    for digit in "27":
        webkit.press(webkit.by_role("button", digit))
    webkit.press(webkit.by_role("button", "Notes"))
    webkit.wait_until(lambda: cells[noted].text.replace("\n", "").replace(" ", "") == "27")
    notes = cells[noted].accessible_name
    assert "notes 2" in notes
    assert webkit.driver.execute_script("return errors") == []

    webkit.driver.refresh()
    cells = open_board(webkit)
    webkit.wait_until(lambda: cells[noted].accessible_name == notes)
    assert cells[filled].text == answer[filled]

    for cell in others:
        webkit.press(cells[cell])
        ActionChains(webkit.driver).send_keys(answer[cell]).perform()
    webkit.wait_until(lambda: cells[others[-1]].text == answer[others[-1]])
    assert webkit.driver.execute_script("return errors") == []
    webkit.press(cells[noted])
    ActionChains(webkit.driver).send_keys(answer[noted]).perform()

    webkit.wait_until(lambda: webkit.driver.current_url.endswith(f"/result/{attempt.pk}/"))
    webkit.by_role("heading", "Solved")
    assert Attempt.objects.counted().get() == attempt
