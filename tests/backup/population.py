"""A small synthetic site with a row in every table, and ways to look at it after a move."""

import io
from dataclasses import replace
from datetime import UTC, date, datetime

from allauth.account.models import EmailAddress, EmailConfirmation
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import Player, RefusedWord
from accounts.tokens import issue_token
from clubs.managing import pin
from clubs.membership import create_club, join
from clubs.posts import post_game, react
from contests.making import rematch
from core.jobs import Job
from curation.importing import create_job
from curation.models import (
    ClubRenaming,
    Complaint,
    HiddenNickname,
    ImportedGame,
    ImportRemark,
    Report,
)
from curation.rule_history import keep_change
from front.models import Page, Site
from game_collections.editing import create_collection
from game_collections.playing import record_play
from games.engine.drills import position_in_game
from games.engine.levels import RULES_OF
from games.engine.solver import solve
from games.models import VariantLevel
from progress.drills import next_drill, show_drill
from progress.models import DrillRound, MissedStep
from ratings.models import Calibration, Outlier, TechniqueTimes
from ratings.votes import vote
from solves.challenges import challenge_of, take_up
from solves.logs import COMPACTION, move_log, revision_made_by
from solves.models import Attempt, Batch, CompactLog, HistoryPage, Seen, Ticket
from solves.play.start import start_daily
from sudokusite.backup.schema import LEFT_OUT
from sudokusite.cookies import name_cookies
from tests import contest_play, factories
from tests.authenticator import protect
from tests.classroom import Classroom

AWKWARD = 'Synthetic 数独 🧩 "quoted" \\N \\ \t tab\r\nline \u2028 %s'
ATTEMPTS = "/api/v1/attempts/"
NEVER = datetime(2999, 1, 2, 3, 4, 5, 678901, UTC)


def populate():
    """Returns what the players hold, for `revisit`."""
    ada, bo = (factories.make_player(name, password=factories.PASSWORD) for name in ("Ada", "小波"))
    _play(ada, bo)
    _curate(factories.make_player("Cora"))
    room = Classroom("小明", teacher=ada)
    room.set_work()
    recovery_codes = protect(ada.user, factories.PASSWORD)
    member, guest = Client(), Client()
    member.force_login(bo.user)
    guest.get("/")
    attempt = _post(guest, ATTEMPTS, {"level": "easy"})
    _post(guest, f"{ATTEMPTS}{attempt['id']}/moves/", _batch(attempt, "first", slice(5)))
    killer = _mark_a_killer(guest)
    # So that a kept copy of this site never ages.
    Session.objects.update(expire_date=NEVER)
    Player.objects.update(last_visit=date(2999, 1, 1))
    return {
        "token": issue_token(ada.user, "Ada’s solver"),
        "member": member.cookies["sessionid"].value,
        "guest": guest.cookies["sessionid"].value,
        "attempt": guest.get(f"{ATTEMPTS}{attempt['id']}/").json(),
        "killer": killer,
        "recovery_code": recovery_codes[0],
        "card": room.pupils["小明"].code,
    }


def _mark_a_killer(client):
    attempt = _post(client, ATTEMPTS, {"level": "easy", "variant": "killer", "relaxed": True})
    url, cell = f"{ATTEMPTS}{attempt['id']}/", attempt["puzzle"].index("0")
    move = {"cell": cell, "notes": [1, 2], "corner": [7], "colour": 3, "t": 1000}
    _post(client, url + "moves/", {"revision": 0, "batch": "marks", "moves": [move]})
    return client.get(url).json()


def _play(ada, bo):
    solved = factories.solve(ada, 61.234, factories.make_game())
    vote(ada, solved.pk, "too_easy")
    factories.complete(take_up(bo, challenge_of(solved))[0], 75)
    factories.complete(start_daily(ada, "easy", timezone.localdate())[0], 90)
    _drill(ada, solved)
    owner = create_club(ada, "Synthetic club")
    club = owner.club
    member = join(bo, club.invitation)
    pin(owner, solved.game)
    post_game(member, solved.game)
    react(member, solved.pk, "wow")
    _hold_contest(ada, bo, club)
    _collect(ada, bo)
    ClubRenaming.objects.create(club=club, before="Rude club", after=club.name)
    keep_change("4x4", (replace(RULES_OF["4x4"][0], blanks=6),), RULES_OF["4x4"])
    report = Report.objects.create(kind="time", solve=solved)
    Complaint.objects.create(report=report, reporter=bo, name="Ada", text=AWKWARD)
    HistoryPage.objects.create(attempt=solved, number=0, grids=solved.game.puzzle)
    Ticket.objects.create(player=bo, game=factories.make_game(status="offline"))
    Job.objects.create(kind="clear_player", state={"player_id": 0}, touched_at=NEVER)
    times = {"unaided_ms": {"hidden_single": [900, 1200]}, "helped": ["x_wing"]}
    TechniqueTimes.objects.get_or_create(attempt=solved, defaults=times)
    Outlier.objects.get_or_create(solve=solved, defaults={"expected_ms": 2**53 + 1})
    Player.objects.filter(pk=ada.pk).update(preferences={"theme": "dark"})
    address = EmailAddress.objects.create(user=ada.user, email="ada@example.com")
    EmailConfirmation.create(address)


def _collect(ada, bo):
    game = factories.make_game(seed="collected", status="unlisted")
    collection = create_collection(ada, {"title": "Synthetic 数独", "note": "Two\nlines"}, [game])
    record_play(factories.start(bo, game), collection.code)


def _hold_contest(ada, bo, club):
    again = rematch(ada, contest_play.played(ada, bo, club=club))
    entrant = again.entrants.get(player=bo)
    HiddenNickname.objects.create(entrant=entrant, nickname=AWKWARD)
    Report.objects.create(kind="nickname", entrant=entrant, outcome="hidden")


def _drill(ada, solved):
    position = position_in_game(solved.game.puzzle, solved.game.puzzle, "hidden_single")
    MissedStep.objects.create(
        attempt=solved,
        technique="hidden_single",
        grid=position.grid,
        candidates=position.candidates,
    )
    started = DrillRound.objects.create(player=ada, technique="hidden_single")
    show_drill(ada, next_drill(ada, started.pk)[1].pk)


def _curate(cora):
    cora.user.groups.add(Group.objects.get(name="Curators"))
    cora.user.user_permissions.add(Permission.objects.get(codename="view_user"))
    rules = factories.set_rules("easy", blanks=40)
    LogEntry.objects.log_actions(cora.user.pk, [rules], CHANGE, AWKWARD)
    job = create_job(cora, "synthetic.txt", io.BytesIO(AWKWARD.encode()))
    ImportRemark.objects.create(job=job, line=1, fate="refused", remark=AWKWARD)
    ImportedGame.objects.create(job=job, game=factories.make_game(), line=2, is_new=False)
    RefusedWord.objects.create(word="synthetic refused word")
    Site.objects.create(name="Synthetic 数独", contact="host@example.com")
    Page.objects.create(kind="terms", language="en", text=AWKWARD)
    scores = {"easy": 100 / 3, "medium": 300.0, "hard": 600, "expert": 1000, "master": 1800}
    Calibration.objects.all().delete()
    Calibration("classic", 10 + 1 / 3, slope=0.1 + 0.2, level_scores=scores, solves=3).save()
    Calibration("killer", intercept=1 / 3, slope=0.7, level_scores=scores, solves=50).save()
    factories.set_rules("easy", "4x4", blanks=9)


def contents():
    """Every table as the ORM reads it, with sessions opened, since keys differ between sites."""
    tables = {
        model._meta.label_lower: sorted(map(_text, model._base_manager.values()))
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label_lower not in LEFT_OUT and not model._meta.proxy
    }
    tables["sessions.session"] = sorted(
        _text({**row.get_decoded(), HASH_SESSION_KEY: "", "key": row.pk, "ends": row.expire_date})
        for row in Session.objects.all()
    )
    return tables


def _text(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(value[key])}" for key in sorted(value)) + "}"
    return "[" + ", ".join(map(_text, value)) + "]" if isinstance(value, list) else repr(value)


def revisit(held):
    """Everyone comes back with what they held, finds their things, and plays on."""
    name_cookies()
    _compact_logs()
    ada = Client(headers={"Authorization": f"Bearer {held['token']}"})
    me = ada.get("/api/v1/me/").json()
    assert me["username"] == "Ada"
    first = min(ada.get(ATTEMPTS).json()["results"], key=lambda attempt: attempt["id"])
    places = ada.get(f"/api/v1/games/{first['game']}/leaderboard/").json()["results"]
    assert [(row["username"], row["elapsed_ms"]) for row in places] == [
        ("Ada", 61234),
        ("小波", 75000),
    ]
    assert _browser(held["member"]).get("/api/v1/me/").json()["username"] == "小波"
    assert "Synthetic club" in _browser(held["member"]).get("/clubs/").text
    assert _post(Client(), "/api/v1/auth/login/", _account("小波"))["token"]
    # Releases up to 1.1.0 had no two-factor log-in.
    if code := held.get("recovery_code"):
        assert _post(Client(), "/api/v1/auth/login/", _account("Ada") | {"code": code})["token"]
        refused = Client().post("/api/v1/auth/login/", _account("Ada"), "application/json")
        assert refused.json()["code"] == "code_required"
    # Nor had they classes or collections.
    if card := held.get("card"):
        home = Client().post("/pupil/", {"code": card}, follow=True).text
        assert "小明" in home
        assert "Warm-up" in home
        assert "Synthetic 数独" in str(ada.get("/api/v1/collections/").json())
    cora = Player.objects.get(user__username="Cora").user
    assert cora.has_perms(["games.change_game", "accounts.view_user"])
    assert not cora.has_perm("accounts.change_user")
    _check_rules(cora, has_variants="killer" in held)
    assert ImportRemark.objects.get().remark == AWKWARD

    guest, url = _browser(held["guest"]), f"{ATTEMPTS}{held['attempt']['id']}/"
    attempt = guest.get(url).json()
    assert attempt["board"] == held["attempt"]["board"] != attempt["puzzle"]
    # Release 1.0.0 had no variants.
    if killer := held.get("killer"):
        today = guest.get(f"{ATTEMPTS}{killer['id']}/").json()
        kept = ("variant", "cages", "puzzle", "notes", "corner", "colour", "relaxed", "moves")
        assert [today[field] for field in kept] == [killer[field] for field in kept]
    last = _batch(attempt, "rest", slice(5, None)) | {"board": solve(attempt["puzzle"])}
    assert _post(guest, url + "finish/", last)["status"] == "solved"
    token = _post(Client(), "/api/v1/auth/register/", _account("Newcomer"))["token"]
    newcomer = Client(headers={"Authorization": f"Bearer {token}"})
    assert _post(newcomer, ATTEMPTS, {"level": "easy"})["id"] > attempt["id"]


def _compact_logs():
    """As housekeeping does after an upgrade."""
    batches = Batch.objects.select_related("attempt").order_by("revision")
    revisions = {(batch.attempt, batch.key): batch.revision for batch in batches}
    logs = {attempt: [] for attempt, _key in revisions}
    for batch in batches:
        logs[batch.attempt] += batch.moves
    while Job.objects.filter(kind=COMPACTION.name).exists():
        COMPACTION.run_if_asked()
    assert CompactLog.objects.exists()
    assert not batches.filter(attempt__in=Attempt.objects.over()).exists()
    assert {attempt: move_log(attempt) for attempt in logs} == logs
    assert {sent: revision_made_by(*sent) for sent in revisions} == revisions


def _check_rules(cora, *, has_variants):
    edited = VariantLevel.objects.filter(edited=True).values_list("key", "blanks")
    assert dict(edited) == {"classic-easy": 40} | ({"4x4-easy": 9} if has_variants else {})
    assert cora.has_perms(["games.change_variantlevel", "games.view_level"])
    entry = LogEntry.objects.get(change_message=AWKWARD)
    assert (entry.get_edited_object().key, entry.object_repr) == ("classic-easy", "Classic · Easy")
    slopes = dict(Calibration.objects.values_list("variant", "slope"))
    assert slopes == {"classic": 0.1 + 0.2} | ({"killer": 0.7} if has_variants else {})


def pin_and_brought():
    """The club as its member's call gives it, and the games that anyone is said to have brought."""
    member = Client()
    member.force_login(Player.objects.get(user__username="小波").user)
    (club,) = member.get("/api/v1/clubs/").json()["results"]
    brought = Seen.objects.filter(brought=True).values_list("game__code", flat=True)
    return member.get(f"/api/v1/clubs/{club['code']}/").json(), list(brought)


def rights_of(name):
    return sorted(Player.objects.get(user__username=name).user.get_all_permissions())


def _account(name):
    return {"username": name, "password": factories.PASSWORD}


def _browser(session_key):
    client = Client()
    client.cookies["sessionid"] = session_key
    return client


def _batch(attempt, key, part):
    moves = factories.winning_moves(attempt["puzzle"], solve(attempt["puzzle"]))
    return {"revision": attempt["revision"], "batch": key, "moves": moves[part]}


def _post(client, url, body):
    response = client.post(url, body, "application/json")
    assert response.status_code in (200, 201), response.text
    return response.json()
