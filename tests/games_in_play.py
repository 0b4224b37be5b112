"""Games that are stored, or being played in a contest."""

from contests.joining import enter
from games.engine.assessment import assess
from games.engine.formats import read_text
from games.entering import store_entered
from tests.factories import make_player
from tests.staged_contest import stage


def running(variant="classic"):
    host = make_player()
    contest = stage(host, started_s=90, variant=variant)
    enter(host, contest.code)
    return contest


def stored(text):
    return store_entered(assess(next(read_text(text))))
