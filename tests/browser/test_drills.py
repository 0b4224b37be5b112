"""A round of drills on a small phone."""

from playwright.sync_api import expect

from progress.drills import describe_round
from progress.models import Drill
from tests.browser.audit import audit_state, set_language
from tests.drills.drilling import right_answer, wrong_answer


def served(page, number):
    """Waits for that drill, and gives it as the API would."""
    expect(page.get_by_role("status")).to_contain_text(f"Drill {number} of 5")
    drill = Drill.objects.get(number=number)
    return describe_round(drill.round, drill)


def tap_answer(page, answer):
    page.get_by_role("gridcell").nth(answer["cell"]).tap()
    page.get_by_role("button", name=str(answer["digit"]), exact=True).tap()


def press(page, name):
    page.get_by_role("button", name=name).tap()


def test_a_guest_plays_a_round_by_touch_and_keys_through_a_lost_reply_and_a_reload(page):
    words = page.get_by_role("status")
    page.goto("/learn/x_wing/")
    press(page, "Start five drills")
    first = served(page, 1)
    assert page.get_by_role("gridcell").nth(40).bounding_box()["width"] >= 33.9
    audit_state(page, one_screen=True)
    tap_answer(page, right_answer(first))
    expect(words).to_contain_text("Right!")
    expect(page.locator("#board .removed").first).to_be_visible()
    audit_state(page, one_screen=True)

    press(page, "Next drill")
    second = served(page, 2)
    page.route("**/answer/", lambda route: (route.fetch(), route.abort()), times=1)
    tap_answer(page, wrong_answer(second))
    expect(page.get_by_role("alert")).to_contain_text("try again")
    tap_answer(page, right_answer(second))
    expect(words).to_contain_text("No, ")
    wrong, mark = wrong_answer(second), page.locator("#board .wrong")
    expect(mark).to_have_attribute("data-cell", str(wrong["cell"]))
    expect(mark).to_have_attribute("data-digit", str(wrong["digit"]))
    expect(page.get_by_role("gridcell", name=", wrong")).to_have_count(1)

    page.keyboard.press("Enter")
    answer = right_answer(served(page, 3))
    expect(page.locator("#board :is(.wrong, .mistake)")).to_have_count(0)
    press(page, "Where to look")
    expect(words).to_contain_text("Look at")
    page.reload()
    expect(words).to_contain_text("Look at")
    down, across = divmod(answer["cell"], 9)
    for key in ("Control+Home", *["ArrowDown"] * down, *["ArrowRight"] * across):
        page.keyboard.press(key)
    page.keyboard.press(str(answer["digit"]))
    expect(words).to_contain_text("Right!")

    for number in (4, 5):
        page.keyboard.press("Enter")
        served(page, number)
        page.get_by_role("button", name="Show me").press("Enter")
        expect(words).to_contain_text("Here it is.")
    press(page, "See how you did")
    expect(words).to_have_text("2 of 5 right")
    audit_state(page)


def test_a_slow_reply_is_announced_and_an_answer_given_meanwhile_counts(page):
    page.goto("/learn/x_wing/")
    press(page, "Start five drills")
    first = served(page, 1)
    held = []

    def hold(route):
        held.append(route)

    page.route("**/where/", hold)
    press(page, "Where to look")
    expect(page.get_by_text("Waiting for the site")).to_be_in_viewport()
    tap_answer(page, right_answer(first))
    held[0].continue_()
    expect(page.get_by_role("status")).to_contain_text("Right!")
    expect(page.get_by_text("Waiting for the site")).to_be_hidden()


def test_a_chinese_explanation_has_no_space_between_its_sentences(page):
    page.goto("/learn/rule_of_45/")
    press(page, "Start five drills")
    served(page, 1)
    set_language(page, "zh-hans")
    page.locator("#show").tap()
    expect(page.locator("#words strong")).to_contain_text("。")
    assert "。 " not in page.locator("#words").text_content()


def test_an_enter_key_that_is_held_does_not_skip_the_explanation(page):
    page.goto("/learn/x_wing/")
    press(page, "Start five drills")
    served(page, 1)
    page.get_by_role("button", name="Show me").focus()
    page.keyboard.down("Enter")
    expect(page.get_by_role("button", name="Next drill")).to_be_focused()
    page.route("**/next/", lambda route: None)
    page.keyboard.down("Enter")
    expect(page.get_by_text("Waiting for the site")).to_have_attribute("hidden", "")
    expect(page.get_by_role("status")).to_contain_text("Here it is.")
