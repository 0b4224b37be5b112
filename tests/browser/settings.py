"""Changes a player's settings as they would."""

import re

SWITCH = re.compile("^Relaxed play")


def turn_relaxed_on(page):
    page.goto("/settings/")
    page.get_by_role("checkbox", name=SWITCH).check()
    page.get_by_role("button", name="Save").click()


def switch(board, name):
    """Flips a setting without the taps that lead to it."""
    board.page.locator(f"#settings [name={name}]").dispatch_event("click")


def change(board, *labels):
    board.choose("Settings")
    for label in labels:
        board.dialog.get_by_label(label, exact=True).click()
    board.press("Close")
