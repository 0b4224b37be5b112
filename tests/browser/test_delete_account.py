from playwright.sync_api import expect

from clubs.membership import create_club, join
from clubs.models import MAX_NAME_LENGTH, Club
from tests import factories
from tests.browser.audit import audit
from tests.browser.visitors import WIDEST_NAME, log_in


def test_an_owner_reads_who_inherits_and_deletes_one_club_instead(page, live_server):
    owner = factories.make_player("Bo", password=factories.PASSWORD)
    kept, ended, _alone = (
        create_club(owner, name).club for name in ("W" * MAX_NAME_LENGTH, "Class 3B", "Alone")
    )
    join(factories.make_player(WIDEST_NAME), kept.invitation)
    join(factories.make_player("Ada"), ended.invitation)
    log_in(page, live_server, owner)
    audit(page, "/me/delete/")
    class_3b = page.get_by_role("group", name="Class 3B")
    expect(class_3b).to_contain_text("Ada")
    class_3b.get_by_role("checkbox", name="Delete the club instead").check()
    page.get_by_label("Your password", exact=True).fill(factories.PASSWORD)
    page.get_by_role("button", name="Delete for good").tap()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert Club.objects.get() == kept
