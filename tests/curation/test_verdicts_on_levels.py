"""The verdict on each step, the advice, and going back."""

import json
import re
from datetime import timedelta
from io import StringIO
from itertools import pairwise
from math import log
from random import Random

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils import timezone

from curation.advice import advise
from curation.dashboard import dashboard
from curation.models import RuleChange
from curation.rule_history import Period
from games.engine.levels import RULES_OF
from games.models import Game
from games.stock import site_rules
from ratings.level_steps import Step
from solves.models import Attempt
from solves.play.start import LOTS
from tests.curation.crowd import plant, play
from tests.factories import make_game, set_rules

SIX = "/admin/games/level/dashboard/?variant=6x6"
PROPOSAL = "/admin/games/level/proposal/?variant=6x6&rules="
SCORES = {"easy": 20, "medium": 55, "hard": 110}
TOO_CLOSE = {"easy": 60, "medium": 96, "hard": 100}
FINE = {"easy": 60, "medium": 96, "hard": 170}


@pytest.fixture
def too_close(db):
    return plant(TOO_CLOSE, SCORES, "6x6")


def verdicts(period=None):
    return [step.verdict for step in dashboard("6x6", period).steps]


def save(client, preview, **more):
    data = {"proposal": preview.context["proposal"], **more}
    return client.post(PROPOSAL, data, follow=True).text


def printed(*flags):
    out = StringIO()
    call_command("check_levels", *flags, stdout=out)
    return out.getvalue().splitlines()


def test_the_dashboard_the_command_and_the_first_page_agree(curator_client, too_close):
    lines = printed("--variant", "6x6")
    assert re.fullmatch(
        r"Medium takes 1.60 times as long as Easy \(1.\d\d to 1.\d\d\): fine.", lines[0]
    )
    assert re.fullmatch(
        r"Hard takes only 1.04 times as long as Medium \(.*\): too close.", lines[1]
    )
    page = curator_client.get(SIX).text
    assert all(line in page for line in lines)
    assert page.count("See how to mend it") == 1
    step = json.loads(printed("--variant", "6x6", "--json")[1])
    assert (step["lower"], step["upper"], step["verdict"]) == ("medium", "hard", "too_close")
    assert step["low"] < step["ratio"] == 1.042 < step["high"] < 1.2
    card = rf'{re.escape(SIX)}"[^>]*>\s*<strong>Wrong steps between levels</strong>\s*<b>1<'
    assert re.search(card, curator_client.get("/admin/").text)
    chinese = curator_client.get(SIX, headers={"Accept-Language": "zh-hans"}).text
    assert "困难的用时只有中等的 1.04 倍" in chinese


def test_a_step_that_cannot_be_told_says_what_is_missing(db):
    assert [json.loads(line)["ratio"] for line in printed("--json")] == [None] * 4
    plant({"easy": 60, "medium": 75}, players=3)
    first, second, *_others = printed()
    assert re.search(r"about 1.25 times .* roughly \d+ more solves", first)
    assert second.endswith("It takes 3 players who have solved both levels. So far: 0.")
    assert printed("--variant", "4x4") == ["This variant has only one level."]


@pytest.mark.parametrize(
    "fields",
    [{"relaxed": True}, {"unranked_reason": "seen"}, {"review": "held"}, {"source": "contest"}],
    ids=str,
)
def test_times_that_may_be_untrue_are_left_out(db, fields):
    plant(TOO_CLOSE, SCORES, "6x6", **fields)
    assert verdicts() == ["unknown", "unknown"]


@pytest.mark.parametrize("how", ["gave up", "walked away", "took help"])
def test_a_level_that_many_do_not_finish_alone_is_not_called_too_close(too_close, how):
    for attempt in too_close[-60:-20]:
        lasted_ms = attempt.clock_ms * 3 // 2
        last_move = attempt.clock_at + timedelta(milliseconds=lasted_ms)
        changes = {
            "gave up": {"status": "given_up", "clock_ms": lasted_ms},
            "walked away": {
                "status": "playing",
                "finished_at": None,
                "clock_ms": 0,
                "active_at": last_move,
            },
            "took help": {"helped": True, "help_ms": [lasted_ms], "clock_ms": lasted_ms + 1},
        }
        Attempt.objects.filter(pk=attempt.pk).update(**changes[how])
    assert dashboard("6x6").steps[1].interval[1] > 1.6


def test_the_dashboard_takes_a_period(curator_client, too_close):
    Attempt.objects.update(started_at=timezone.now() - timedelta(days=40))
    shown = [
        "too close" in curator_client.get(f"{SIX}&period={one}").text for one in (30, 90, "all")
    ]
    assert shown == [False, True, True]
    assert curator_client.get(f"{SIX}&period=7").status_code == 400


def test_advice_is_previewed_applied_compared_and_gone_back_on(curator_client, too_close):
    stock = [make_game(level, seed, "6x6") for level in SCORES for seed in range(4)]
    Game.objects.filter(pk=stock[-1].pk).update(score=SCORES["hard"])
    preview = curator_client.get(PROPOSAL + "advice")
    assert all(1.2 <= ratio <= 2.5 for _step, ratio in preview.context["predicted"])
    assert site_rules("6x6") == RULES_OF["6x6"]

    assert "The rules are saved." in save(curator_client, preview, retire="on")
    advised = site_rules("6x6")
    assert advised[2].min_score > RULES_OF["6x6"][2].min_score
    dealt = Game.objects.dealable().filter(level="hard")
    assert (
        0 < len(preview.context["preview"].outdated) == len(stock) - Game.objects.dealable().count()
    )
    assert all(game.score >= advised[2].min_score for game in dealt)
    # The old solves say nothing of the new rules, and so cannot ask for the same advice again.
    assert (verdicts()[1], verdicts(Period())[1]) == ("unknown", "too_close")

    plant(FINE, SCORES, "6x6")
    change = RuleChange.objects.get()
    compared = curator_client.get(f"{SIX}&change={change.pk}")
    assert [row.step.verdict for row in compared.context["steps"][-1]] == ["too_close", "fine"]
    assert f"Hard gets harder: min score 100 → {advised[2].min_score}" in compared.text

    save(curator_client, curator_client.get(f"{PROPOSAL}{change.pk}"))
    assert (site_rules("6x6"), RuleChange.objects.count()) == (RULES_OF["6x6"], 2)
    assert verdicts()[1] == "too_close"


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", "diagonal", "jigsaw"])
def test_the_variants_with_five_levels_get_advice(variant):
    ratios = [1.1, 1.6, 1.6, 1.6]
    names = pairwise(level.name for level in RULES_OF[variant])
    steps = [
        Step(*pair, 9, 99, 99, log(ratio), 0.02) for pair, ratio in zip(names, ratios, strict=True)
    ]
    advice = advise(steps, {}, RULES_OF[variant], variant)
    assert min(advice.ratios) >= 1.2
    assert advice.rules[0].blanks < RULES_OF[variant][0].blanks


def test_a_save_from_a_stale_or_forged_preview_changes_nothing(curator_client):
    set_rules("easy", "6x6", blanks=16)
    preview = curator_client.get(PROPOSAL + "defaults")
    set_rules("easy", "6x6", blanks=14)
    assert "the rules have changed since that preview" in save(curator_client, preview)
    assert "no longer valid" in curator_client.post(PROPOSAL, {"proposal": "x"}, follow=True).text
    assert (site_rules("6x6")[0].blanks, RuleChange.objects.count()) == (14, 0)

    preview = curator_client.get(PROPOSAL + "defaults")
    save(curator_client, preview)
    assert "Nothing was changed" in save(curator_client, preview)
    assert (site_rules("6x6"), RuleChange.objects.count()) == (RULES_OF["6x6"], 1)


@pytest.mark.parametrize(
    ("times", "rules", "said"),
    [
        (FINE, "advice", "nothing to mend"),
        (
            {"easy": 200, "medium": 100, "hard": 50},
            "advice",
            "found no rules that the generator can meet",
        ),
        (FINE, "defaults", "These are the rules already."),
    ],
)
def test_where_there_is_nothing_to_preview_the_dashboard_says_why(
    curator_client, times, rules, said
):
    plant(times, SCORES, "6x6")
    assert said in curator_client.get(PROPOSAL + rules, follow=True).text


def test_only_those_who_may_change_rules_get_a_proposal(curator, curator_client, too_close):
    assert curator_client.get(PROPOSAL + "99").status_code == 404
    right = Permission.objects.get(codename="change_variantlevel")
    curator.user.groups.get().permissions.remove(right)
    assert curator_client.get(PROPOSAL + "advice").status_code == 403
    assert curator_client.post(PROPOSAL).status_code == 403
    assert "mend it" not in curator_client.get(SIX).text


def test_an_edit_by_hand_is_kept_with_its_values(curator_client):
    form = {
        "tier": 0,
        "ceiling": 30,
        "blanks": 16,
        "min_score": 0,
        "max_score": 24,
        "symmetry": "none",
    }
    for _twice in range(2):
        curator_client.post("/admin/games/variantlevel/6x6-easy/change/", form)
    assert curator_client.get(SIX).text.count("Easy gets easier: blanks 18 → 16") == 1


@pytest.mark.slow
def test_a_small_site_learns_of_both_its_games_and_its_levels(curator_client):
    effects = {"easy": 0, "medium": 0.6, "hard": 0.5}
    play(lambda game: effects[game.level_id], Random(1), players=20, solves=450, variant="6x6")
    assert verdicts() == ["fine", "too_close"]
    queue = curator_client.get("/admin/ratings/gameestimate/")
    judged, solved = queue.context["games"]["judged"], queue.context["games"]["solved"]
    # About one game a lot waits for solves: a few more, since nobody is dealt one twice.
    assert judged > 10
    assert solved - judged < 1.2 * len(effects) * LOTS
    assert f"That is {judged} of the {solved} solved" in queue.text
