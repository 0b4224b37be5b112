"""Cora loads a page, another curator acts, and then Cora decides from what she still sees."""

import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from core.stale_forms import Snapshot
from curation.changes import RETIRE
from curation.history import entry_text
from curation.rules import preview
from curation.scheduling import schedule
from curation.verdicts import decide
from games.models import Daily, Game
from solves.models import Attempt
from tests.curation.admin_pages import (
    LEVELS,
    LIST,
    SUGGESTIONS,
    act,
    edit,
    queue_game,
    send,
    state,
    submit,
)
from tests.factories import make_game, make_player, rules_of, set_rules, solve
from tests.parallel import at_once

SOLVES = "/admin/solves/attempt/"
DAILIES = "/admin/games/daily/"
NOTHING = "Nothing was changed"


@pytest.fixture
def held(player, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    return solve(player, seconds=2)


def shown_on(page):
    return {"shown": re.search(r'name="shown" value="([^"]+)"', page.text)[1]}


def press(client, solve, button, **fields):
    return client.post(f"{SOLVES}{solve.pk}/do/{button}/", fields, follow=True).text


def review_of(solve):
    return Attempt.objects.get(pk=solve.pk).review


def tomorrow():
    return timezone.localdate() + timedelta(days=1)


@pytest.mark.parametrize("how", ["button", "button of release 1.0.0", "action"])
def test_approving_does_not_override_an_unseen_rejection(curator_client, admin_client, held, how):
    earlier = {} if "1.0.0" in how else shown_on(curator_client.get(SOLVES))
    press(admin_client, held, "reject")
    if how == "action":
        page = act(curator_client, "approve", [held], SOLVES, **earlier).text
    else:
        page = press(curator_client, held, "approve", **earlier)
    assert f"{NOTHING}: the solve by Ada has changed" in page
    assert "is now rejected. Last in its history, by admin: Rejected." in page
    assert (review_of(held), LogEntry.objects.count()) == ("rejected", 1)


def test_a_rejection_that_was_seen_can_be_overruled(curator_client, admin_client, held):
    press(admin_client, held, "reject")
    url = f"{SOLVES}?queue=rejected"
    act(curator_client, "approve", [held], url, **shown_on(curator_client.get(url)))
    assert review_of(held) == "approved"


def test_undo_does_not_undo_a_later_decision(curator_client, admin_client, held):
    press(curator_client, held, "approve")
    earlier = shown_on(curator_client.get(f"{SOLVES}{held.pk}/change/"))
    for button in ("undo", "reject"):
        press(admin_client, held, button)
    assert NOTHING in press(curator_client, held, "undo", **earlier)
    assert review_of(held) == "rejected"


def test_the_rest_of_a_choice_is_still_decided(curator_client, admin_client, held):
    other = solve(make_player("Bo"), seconds=2)
    earlier = shown_on(curator_client.get(SOLVES))
    press(admin_client, held, "reject")
    page = act(curator_client, "approve", [held, other], SOLVES, **earlier).text
    assert "Approved: the solve by Bo" in page
    assert f"{NOTHING} for one of them" in page
    assert (review_of(held), review_of(other)) == ("rejected", "approved")


def test_a_solve_that_is_gone_is_no_error(curator_client, held):
    held.player.user.delete()
    assert NOTHING in press(curator_client, held, "approve")
    assert NOTHING in act(curator_client, "approve", [held], SOLVES).text


def test_a_garbled_page_changes_nothing(curator_client, held):
    page = curator_client.post(f"{SOLVES}{held.pk}/do/approve/", {"shown": "garbled"})
    assert (page.status_code, NOTHING in page.text, review_of(held)) == (409, True, "held")


def test_of_decisions_made_at_once_one_stands(transactional_db, held):
    user, shown = make_player().user, Snapshot.of([Attempt.objects.get()])
    names = ["approve", "reject"] * 2
    outcomes = at_once(lambda: decide(user, Attempt.objects.get(), names.pop(), shown), 4)
    assert (outcomes.count(None), LogEntry.objects.count()) == (1, 1)
    assert entry_text(LogEntry.objects.get()).lower() == f"{review_of(held)}."


@pytest.mark.parametrize("action", ["move", "hand_back", "retire"])
@pytest.mark.parametrize("where", ["", "?level__name__exact=easy", "{}/change/"])
def test_a_game_that_was_moved_meanwhile_stays(curator_client, admin_client, game, action, where):
    url = LIST + where.format(game.pk)
    earlier = shown_on(curator_client.get(url))
    act(admin_client, "move", [game], level="hard", confirmed="yes")
    page = act(curator_client, action, [game], url, level="medium", **earlier).text
    assert f"{NOTHING}: game {game} has changed" in page
    assert "by admin: Moved from easy to hard" in page
    assert state(game) == ("hard", True, "published")


def test_a_confirmation_goes_stale_too(curator_client, curator, game):
    earlier = shown_on(curator_client.get(LIST))
    question = act(curator_client, "move", [game], level="medium", **earlier)
    RETIRE.make(curator.user, [game.pk])
    assert NOTHING in submit(curator_client, question).text
    assert state(game) == ("easy", False, "retired")


def test_fresh_games_in_a_stale_list_are_still_changed(curator_client, admin_client, game):
    other = make_game(seed="other")
    earlier = shown_on(curator_client.get(LIST))
    act(admin_client, "move", [game], level="hard", confirmed="yes")
    page = act(curator_client, "retire", [game, other], **earlier).text
    assert "Left out 1 game: changed since you loaded the page" in page
    assert Game.objects.get(status="retired") == other


@pytest.mark.parametrize("choice", ["accept", "dismiss"])
def test_a_suggestion_about_a_changed_game_is_not_decided(curator_client, choice):
    game = queue_game(1, 2, suggested_level="hard")
    earlier = shown_on(curator_client.get(SUGGESTIONS))
    Game.objects.update(level="medium")
    url = f"{SUGGESTIONS}{game.pk}/{choice}/"
    assert NOTHING in curator_client.post(url, {"level": "hard", **earlier}, follow=True).text
    assert not LogEntry.objects.exists()


def test_rules_saved_meanwhile_stand_until_the_curator_saves_again(curator_client, admin_client):
    earlier = shown_on(curator_client.get(f"{LEVELS}classic-easy/change/"))
    edit(admin_client, "easy", blanks=40)
    preview = edit(curator_client, "easy", blanks=42, _preview="Preview", **earlier)
    page = edit(curator_client, "easy", blanks=42, **shown_on(preview))
    assert f"{NOTHING}: the level easy has changed" in page.text
    assert ("blanks 40" in page.text, 'value="42"' in page.text) == (True, True)
    assert (rules_of("easy").blanks, LogEntry.objects.count()) == (40, 1)
    edit(curator_client, "easy", blanks=42, **shown_on(page))
    assert rules_of("easy").blanks == 42


def test_rules_are_not_saved_beside_others_that_changed_during_the_trial(
    curator_client, monkeypatch
):
    def preview_while_another_saves(*arguments):
        context = preview(*arguments)
        set_rules("medium", min_score=160)
        return context

    monkeypatch.setattr("curation.admin.levels.preview", preview_while_another_saves)
    assert "the level medium has changed" in edit(curator_client, "easy", blanks=42).text
    assert rules_of("easy").blanks == 44


def test_a_game_is_not_scheduled_at_a_level_that_was_not_shown(curator_client, game):
    form = curator_client.get(f"{DAILIES}add/?game={game.code}")
    Game.objects.update(level="hard")
    wish = {"game": game.code, "date": tomorrow()}
    page = curator_client.post(f"{DAILIES}add/", wish | shown_on(form))
    assert (NOTHING in page.text, Daily.objects.count()) == (True, 0)
    curator_client.post(f"{DAILIES}add/", wish | shown_on(page))
    assert Daily.objects.get().level_id == "hard"


def test_unscheduling_again_spares_a_later_schedule(curator, curator_client, admin_client, game):
    first = schedule(curator.user, game.pk, tomorrow())
    act(admin_client, "unschedule", [first], DAILIES)
    second = schedule(curator.user, game.pk, tomorrow())
    assert NOTHING in act(curator_client, "unschedule", [first], DAILIES).text
    assert Daily.objects.get() == second


def test_an_import_is_started_once(curator_client, admin_client, game):
    url = send(curator_client, game.puzzle).url
    admin_client.post(url, {"status": "published"})
    page = curator_client.post(url, {"status": "unlisted"}, follow=True).text
    assert f"{NOTHING}: this import was started already" in page
