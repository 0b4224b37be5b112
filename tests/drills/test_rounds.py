"""Rounds of drills, through the API and the pages."""

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Player
from games.engine.drills import drill_position
from games.engine.techniques import ALL_TECHNIQUES, TECHNIQUES
from progress.models import Drill, DrillRound
from tests import factories
from tests.drills.drilling import (
    act,
    advance,
    last_right_answer,
    play_round,
    post,
    right_answer,
    start,
    wrong_answer,
)
from tests.parallel import at_once

pytestmark = pytest.mark.django_db


def test_a_guest_gets_their_own_step_drawn_for_every_technique(client):
    for technique in TECHNIQUES:
        current = start(client, technique)
        assert (current["drill"]["step"], current["drill"]["where"]) == (None, None)
        answer = last_right_answer(current)
        drill = act(client, current, "answer", answer).json()["drill"]
        step = drill["step"]
        assert (drill["outcome"], step["technique"]) == ("right", technique)
        assert [answer["cell"], answer["digit"]] in step["placements"] + step["eliminations"]
        assert step["drawing"]["marks"]


@pytest.mark.parametrize(
    ("technique", "true_move", "words"),
    [
        ("x_wing", False, "belongs in"),
        ("x_wing", True, "does not show it"),
        ("naked_single", False, "does not belong in"),
    ],
)
def test_a_wrong_answer_is_told_why_and_shown_a_step(client, technique, true_move, words):
    current = start(client, technique)
    reply = act(client, current, "answer", wrong_answer(current, true_move=true_move)).json()
    assert reply["outcomes"] == ["wrong"]
    assert words in reply["drill"]["verdict"]
    assert reply["drill"]["step"]["technique"] == technique


def test_the_first_answer_stands_whatever_is_sent_later(client):
    current = start(client)
    first = act(client, current, "answer", wrong_answer(current)).json()
    assert act(client, current, "answer", right_answer(current)).json() == first
    assert act(client, current, "show").json() == first
    assert act(client, current, "where").json() == first


def test_asking_again_resumes_the_same_drill_with_its_help(client):
    current = start(client)
    helped = act(client, current, "where").json()
    assert helped["drill"]["where"]["area"]
    assert helped["drill"]["step"] is None
    assert start(client) == advance(client, current) == helped
    assert act(client, current, "answer", right_answer(current)).json()["outcomes"] == ["right"]


def test_a_digit_that_the_step_leaves_is_right_and_explained(client):
    current = start(client, "rule_of_45")
    served = drill_position("rule_of_45", 2)
    Drill.objects.update(
        puzzle=served.puzzle,
        grid=served.grid,
        candidates=served.candidates,
        layout=served.geometry.layout,
    )
    answer = {"kind": "place", "cell": 63, "digit": 4}
    drill = act(client, current, "answer", answer).json()["drill"]
    _where, why, move = (stage["text"] for stage in drill["step"]["stages"])
    assert (drill["outcome"], drill["step"]["placements"]) == ("right", [[63, 4]])
    assert why.endswith("That leaves 7 for R8C1 and R9C1. Only 3+4 fits.")
    assert move == "Cross out 5 in R8C1; 8 in R9C1. Then 4 must go in row 8, column 1."


def test_a_slip_or_a_bad_body_is_refused_by_name_and_does_not_count(client):
    current = start(client)
    right = right_answer(current)
    filled = next(cell for cell, digit in enumerate(current["drill"]["grid"]) if digit != "0")
    faults = [
        ("digit", {"cell": filled}),
        ("digit", {"digit": 10}),
        ("cell", {"cell": 81}),
        ("cell", {"cell": -1}),
        ("kind", {"kind": "guess"}),
        ("kind", {"kind": "place"}),
    ]
    for field, change in faults:
        reply = act(client, current, "answer", right | change)
        assert (reply.status_code, list(reply.json()["fields"])) == (400, [field])
    assert advance(client, current) == current


def test_an_unknown_technique_makes_no_guest(client):
    assert post(client, "drill-rounds", {"technique": "luck"}).json()["code"] == "unknown_technique"
    assert client.get("/learn/luck/drill/").status_code == 404
    assert client.post("/learn/luck/drill/").status_code == 404
    assert not Player.objects.exists()


def test_a_round_ends_after_five_with_a_summary_and_five_more(client):
    served = play_round(client, "pointing", right=4)
    assert [drill["number"] for drill in served] == [1, 2, 3, 4, 5]
    page = client.get("/learn/pointing/drill/").text
    assert "4 of 5 right" in page
    assert "Five more" in page
    assert "It is the next step up from what you know." in page
    assert 'action="/learn/claiming/drill/"' in page
    assert "Learnt" in client.get("/learn/").text
    for _tap in range(2):
        client.post("/learn/pointing/drill/")
    assert DrillRound.objects.count() == 2


def test_reading_stores_nothing(client):
    for path in ("/learn/", "/learn/x_wing/drill/", "/api/v1/me/drills/"):
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()
    client.post("/learn/x_wing/drill/")
    assert client.get("/learn/x_wing/drill/").status_code == 200
    assert not Drill.objects.exists()


def test_only_the_latest_ten_drills_count_and_the_weakest_technique_is_next(member):
    for right in (0, 4, 5):
        play_round(member, "pointing", right)
    play_round(member, "claiming", right=2)
    progress = member.get("/api/v1/me/drills/").json()
    figures = {
        one["technique"]: (one["right"], one["answered"], one["learnt"])
        for one in progress["results"]
        if one["answered"]
    }
    assert figures == {"pointing": (9, 10, True), "claiming": (2, 5, False)}
    assert progress["practise_next"]["technique"] == "claiming"
    assert "you got 2 of 5 right." in member.get("/u/Ada/").text
    assert "Practise next" not in Client().get("/u/Ada/").text


def test_a_player_without_drills_is_sent_to_what_their_last_game_needed(member, player):
    assert member.get("/api/v1/me/drills/").json()["practise_next"]["technique"] == "hidden_single"
    game = factories.solve(player, 900, factories.make_game("hard")).game
    advice = member.get("/api/v1/me/drills/").json()["practise_next"]
    assert advice["technique"] == game.hardest != "hidden_single"


def test_learn_has_a_light_picture_of_each_technique(client):
    pictures = client.get("/learn/").text.split('<svg class="thumbnail"')[1:]
    shapes = {picture.partition("</svg>")[0] for picture in pictures}
    assert len(shapes) == len(ALL_TECHNIQUES)
    assert max(map(len, shapes)) < 700


@pytest.mark.django_db(transaction=True)
def test_requests_at_once_make_one_round_one_drill_and_one_answer(api_as, player):
    clients = [api_as(player) for _ in range(12)]

    def send(call):
        try:
            return call(clients.pop())
        finally:
            connection.close()

    started = at_once(lambda: send(start), 6)
    assert all(reply == started[0] for reply in started)
    tries = [right_answer(started[0]), wrong_answer(started[0])] * 3
    replies = at_once(lambda: send(lambda api: act(api, started[0], "answer", tries.pop())), 6)
    assert {reply.json()["drill"]["outcome"] for reply in replies} == {Drill.objects.get().outcome}
