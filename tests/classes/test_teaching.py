"""Assignments, the live view, and pupils' records."""

import csv
import json
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from clubs.assignments import work_of
from clubs.membership import join, keep_clubs_managed
from game_collections.editing import create_collection, delete_collection
from services.deletion import delete_player
from solves.models import Attempt, Seen
from solves.moves import NewBatch
from solves.play.help import take_hint
from solves.play.save import save_moves
from tests import factories
from tests.classroom import Classroom
from tests.reading import client_of, read


def enter(attempt, right=0, wrong=0):
    moves = factories.winning_moves(attempt.game.puzzle, attempt.game.answer)[: right + wrong]
    for move in moves[right:]:
        move["digit"] = move["digit"] % attempt.game.size + 1
    return save_moves(attempt.player, attempt.pk, NewBatch(0, "first", moves))


def test_the_live_view_puts_those_who_seem_stuck_first(db, api_as, game):
    room = Classroom("Ana", "Ben", "Cy", "Di", "Ed")
    ana, ben, cy, di = (factories.start(one.player, game) for one in [*room.pupils.values()][:4])
    factories.complete(ana)
    assert enter(ben, right=4).save_every_ms <= 1000
    enter(cy, right=1, wrong=3)
    take_hint(di.player, di.pk)
    Attempt.objects.filter(pk=di.pk).update(active_at=timezone.now() - timedelta(minutes=5))
    lines = api_as(room.teacher.player).get(f"{room.api}live/").json()["pupils"]
    assert [
        (one["name"], one["doing"], one["filled"], one["wrong"], one["hints"]) for one in lines
    ] == [
        ("Di", "stuck", 0, 0, 1),
        ("Cy", "stuck", 4, 3, 0),
        ("Ben", "playing", 4, 0, 0),
        ("Ana", "solved", game.blanks, 0, 0),
        ("Ed", "not_started", 0, 0, 0),
    ]
    assert 300_000 <= lines[0]["idle_ms"] < 360_000


def test_seeing_a_board_unranks_the_teachers_own_go(room, teacher, teachers_api, game):
    ana, own = room.pupils["Ana"], factories.start(room.teacher.player, game)
    url = f"{room.url}pupils/{ana.member.pk}/board/"
    assert "has not played today" in teacher.post(url).text
    enter(factories.start(ana.player, game), right=2, wrong=1)
    teachers_api.get(f"{room.api}live/")
    assert Attempt.objects.get(pk=own.pk).ranked
    assert teacher.post(url).text.count('class="wrong"') == 1
    assert not Attempt.objects.get(pk=own.pk).ranked


def test_assignments_go_by_their_dates_and_setting_one_again_only_moves_it(room, teachers_api):
    first, second = room.set_work("First"), room.set_work("Second")
    asked = {"collection": second.collection.code, "due": "2031-05-04"}
    assert teachers_api.post(f"{room.api}assignments/", asked).json()["id"] == second.pk
    listed = room.pupils["Ana"].browser().get(f"{room.api}assignments/").json()["results"]
    assert [(one["title"], one["due"]) for one in listed] == [
        ("Second", "2031-05-04"),
        ("First", None),
    ]
    teachers_api.delete(f"{room.api}assignments/{first.pk}/")
    assert room.club.assignments.get() == second


def test_an_outsider_cannot_change_or_take_away_what_was_assigned(room, teachers_api, player, game):
    theirs = create_collection(player, {"title": "Borrowed"}, [game])
    for _twice in range(2):
        teachers_api.post(f"{room.api}assignments/", {"collection": theirs.code})
    delete_collection(player, theirs)
    (work,) = work_of(room.pupils["Ana"].player, [room.club])
    assert (work.title, work.next.game) == ("Borrowed", game)


def test_a_banned_teachers_work_stays_without_its_words(room):
    join(factories.make_player(), room.club.invitation)
    games, teacher = room.set_work("Rude words").collection.games(), room.teacher.player
    with transaction.atomic():
        teacher.banned = True
        teacher.save()
        keep_clubs_managed(teacher)
    for step in (lambda: None, lambda: delete_player(teacher)):
        step()
        (work,) = work_of(room.pupils["Ana"].player, [room.club])
        assert (work.title, [row.game for row in work.rows]) == ("Some puzzles", games)


def test_the_teacher_sets_new_puzzles_and_sees_who_has_done_which(room, teacher):
    teacher.post(f"{room.url}work/", {"new": "", "count": 2, "kind": "4x4:easy"})
    assignment = room.club.assignments.get()
    factories.solve(room.pupils["Ana"].player, 61, assignment.collection.games()[1])
    text = read(room.teacher.player, f"{room.url}work/{assignment.pk}/").text
    assert "Ben 0 / 2 Ana 2. Solved 1:01 1 / 2" in text
    assert "Must be a date" in teacher.post(f"{room.url}work/", {"new": "", "due": "soon"}).text


def test_pupils_see_each_others_times_only_if_the_teacher_says_so(
    room, teacher, teachers_api, game
):
    teachers_api.put(f"{room.api}pin/", {"game": game.code})
    factories.solve(room.pupils["Ben"].player, 83, game)
    ana = room.pupils["Ana"].browser()

    def shown():
        pages = (room.url, f"{room.url}week/", room.api, f"{room.api}today/", f"{room.api}week/")
        text = "".join(ana.get(page).text for page in pages)
        return {time for time in ("1:23", "83000") if time in text}

    assert shown() == set()
    teacher.post(f"{room.url}times/", {"shown": "yes"})
    assert shown() == {"1:23", "83000"}


def test_a_record_names_the_techniques_that_needed_help_and_a_sheet_keeps_names_as_text(db):
    room = Classroom("=1+1", "Ben")
    pupil, (game,) = room.pupils["=1+1"], room.set_work("Monday", 1, "classic").collection.games()
    attempt = factories.start(pupil.player, game)
    take_hint(pupil.player, attempt.pk)
    factories.complete(attempt, 95)
    teacher = room.teacher.player
    text = read(teacher, f"{room.url}pupils/{pupil.member.pk}/").text
    sheet = client_of(teacher).get(f"{room.url}progress.csv").getvalue().decode("utf-8-sig")
    _header, first, second = csv.reader(sheet.splitlines())
    assert first[:-1] == ["'=1+1", str(timezone.localdate()), "Monday", "Easy", "Solved", "95", "1"]
    assert second == ["Ben"]
    assert first[-1]
    assert f"Needed help with {first[-1]} 1 puzzle" in text


def test_a_record_says_what_it_had_no_time_for_and_keeps_second_goes_out_of_its_weeks(
    room, teacher, game, monkeypatch
):
    ana = room.pupils["Ana"]
    attempt = factories.start(ana.player, game)
    take_hint(ana.player, attempt.pk)
    factories.complete(attempt, 95)
    factories.solve(ana.player, 20, game)
    monkeypatch.setattr("classes.records.REVIEW_SECONDS", 0)
    url = f"{room.url}pupils/{ana.member.pk}/"
    text = read(room.teacher.player, url).text
    assert "Easy 1:35 1 0 unaided 1" in text
    assert "Reload" in text
    sheet = teacher.get(f"{room.url}progress.csv").getvalue().decode()
    assert "Not worked out yet" in sheet
    assert "Solved · Played again,20" in sheet
    monkeypatch.undo()
    assert "Reload" not in read(room.teacher.player, url).text


def test_a_pupils_download_marks_its_answers_as_seen(room, teacher):
    ana = room.pupils["Ana"]
    solve = factories.solve(ana.player)
    data = json.loads(teacher.post(f"{room.url}pupils/{ana.member.pk}/export/").getvalue())
    assert (data["account"]["pupil_name"], data["attempts"][0]["id"]) == ("Ana", solve.pk)
    assert Seen.objects.get(player=room.teacher.player, game=solve.game).with_answer
