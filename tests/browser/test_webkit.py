"""A whole game in WebKit, since many phones run Safari."""

from selenium.webdriver import ActionChains

from solves.models import Attempt

COLLECT_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


def open_board(webkit):
    webkit.by_role("grid", "Sudoku board")
    cells = webkit.all_by_role("gridcell")
    webkit.wait_until(lambda: cells[-1].accessible_name.startswith("Row 9, column 9"))
    webkit.driver.execute_script(COLLECT_ERRORS)
    return cells


def test_a_game_is_played_from_the_home_page_to_its_result(webkit):
    webkit.goto("/")
    webkit.by_role("button", "Easy").click()
    cells = open_board(webkit)
    attempt = Attempt.objects.get()
    puzzle, answer = attempt.game.puzzle, attempt.game.answer
    assert "".join(cell.text or "0" for cell in cells) == puzzle
    filled, noted, *others = [cell for cell, digit in enumerate(puzzle) if digit == "0"]

    cells[filled].click()
    webkit.by_role("button", answer[filled]).click()
    cells[noted].click()
    webkit.by_role("button", "Notes").click()
    for digit in "27":
        webkit.by_role("button", digit).click()
    webkit.by_role("button", "Notes").click()
    webkit.wait_until(lambda: cells[noted].text.replace("\n", "").replace(" ", "") == "27")
    notes = cells[noted].accessible_name
    assert "notes 2" in notes
    assert webkit.driver.execute_script("return errors") == []

    webkit.driver.refresh()
    cells = open_board(webkit)
    webkit.wait_until(lambda: cells[noted].accessible_name == notes)
    assert cells[filled].text == answer[filled]

    for cell in others:
        ActionChains(webkit.driver, duration=0).click(cells[cell]).send_keys(answer[cell]).perform()
    assert webkit.driver.execute_script("return errors") == []
    cells[noted].click()
    webkit.by_role("button", answer[noted]).click()

    webkit.wait_until(lambda: webkit.driver.current_url.endswith(f"/result/{attempt.pk}/"))
    webkit.by_role("heading", "Solved")
    assert Attempt.objects.counted().get() == attempt
