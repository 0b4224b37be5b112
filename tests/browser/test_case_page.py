import re

from playwright.sync_api import expect

from ratings.fair_play import evidence_of
from solves.models import Attempt
from tests import factories
from tests.browser.visitors import WIDEST_NAME, log_in


def test_a_curator_decides_cases_in_chinese_on_a_phone(new_page, live_server, curator, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    honest = factories.solve(factories.make_player("小明"), 2)
    copied = factories.solve(factories.make_player(WIDEST_NAME), 20, level="hard")
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    log_in(page, live_server, curator)

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def english():
        text = page.get_by_role("main").inner_text()
        for name in (WIDEST_NAME, copied.game.code, honest.game.code):
            text = text.replace(name, "")
        return re.findall("[A-Za-z]+", text)

    page.goto("/admin/")
    button("简体中文").tap()
    page.get_by_role("link", name=re.compile(r"待审核的成绩\s*2")).tap()
    page.get_by_role("row", name=WIDEST_NAME).get_by_role("link", name="查看详情").tap()
    expect(page.get_by_role("heading", name="填数顺序像是抄的")).to_be_visible()
    for name in ("通过", "驳回", "信任玩家", "封禁玩家"):
        expect(button(name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("grid")).to_have_count(0)

    page.get_by_role("button", name="回放").tap()
    leaps = page.get_by_role("gridcell", name="跳步")
    expect(leaps).to_have_count(len(evidence_of(copied).leaps))
    button("下一处跳步").tap()
    expect(leaps).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert english() == []

    button("驳回").tap()
    expect(page.get_by_role("heading", name="小明")).to_be_visible()
    button("通过").tap()
    expect(page.get_by_role("heading", name="待审核的成绩")).to_be_visible()
    assert english() == []
    reviews = dict(Attempt.objects.values_list("pk", "review"))
    assert reviews == {copied.pk: "rejected", honest.pk: "approved"}

    page.get_by_role("link", name="返回该成绩").tap()
    button("撤销决定").tap()
    expect(page.get_by_role("row", name="撤销了决定")).to_be_visible()
    assert Attempt.objects.get(pk=honest.pk).review == "held"
    page.goto("/admin/")
    assert english() == []


def test_back_never_ends_on_the_browsers_error_page(new_page, live_server, curator):
    solved = factories.solve(factories.make_player("Bo"))
    page = new_page()
    log_in(page, live_server, curator)
    for url, button, heading in (
        (f"/admin/solves/attempt/{solved.pk}/change/", "Replay", "The solve by Bo"),
        (f"/admin/games/game/{solved.game_id}/change/", "Show the grid", solved.game.code),
    ):
        page.goto(url)
        with page.expect_navigation():
            page.get_by_role("button", name=button).click()
        page.goto("/admin/")
        page.go_back()
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
