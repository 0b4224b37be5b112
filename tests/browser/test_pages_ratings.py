from tests import factories
from tests.browser.audit import audit
from tests.browser.visitors import WIDEST_NAME, log_in


def test_the_table_by_rating(page, live_server):
    player = factories.make_player(WIDEST_NAME)
    factories.solve(player)
    log_in(page, live_server, player)
    audit(page, "/leaderboards/ratings/")
