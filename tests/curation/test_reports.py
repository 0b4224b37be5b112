import json

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from clubs.membership import create_club, join
from clubs.posts import post_game
from curation import moderation
from curation.models import Complaint, Report
from curation.reports import REPORTS, ReportTarget, file_report
from game_collections.editing import create_collection
from game_collections.models import Collection
from services.deletion import delete_player
from solves.challenges import challenge_of, take_up
from solves.play.start import start_daily
from tests import factories
from tests.curation.admin_pages import URL, listed, report, shown
from tests.parallel import at_once


@pytest.fixture
def rude(db):
    return factories.make_player("Rude")


def test_every_page_with_names_links_to_a_list_of_what_it_shows(client, player, rude, game):
    solve = factories.solve(rude, 61)
    factories.complete(start_daily(rude, "easy", timezone.localdate())[0], 61)
    challenge = challenge_of(solve)
    factories.complete(take_up(player, challenge)[0], 70)
    club = create_club(rude, "Rude club").club
    join(player, club.invitation)
    client.force_login(player.user)
    both = ("Rude", "1:01")
    pages = {
        "/u/Rude/": both,
        "/leaderboards/?period=week": both,
        "/leaderboards/daily/": both,
        "/leaderboards/ratings/": ("Rude",),
        game.get_absolute_url(): both,
        challenge.get_absolute_url(): both,
        f"/replay/{solve.pk}/": both,
        club.get_absolute_url(): ("Rude club", *both),
        create_club(rude, "Other club").club.invitation_path: ("Other club",),
    }
    for url, texts in pages.items():
        query = client.get(url).text.split('href="/report/', 1)[1].split('"')[0]
        form = client.get("/report/" + query.replace("&amp;", "&")).text.split("<main")[1]
        assert all(text in form for text in texts), url
        assert "Ada" not in form, url


def test_a_private_player_is_reported_by_what_a_table_shows_and_no_more(api, rude, game):
    solve = factories.solve(rude, 61)
    factories.solve(rude, 99, factories.make_game(seed="other"))
    Player.objects.filter(pk=rude.pk).update(private=True)
    assert shown(api, player="rude") == [("name", "Rude", None)]
    assert shown(api, level="easy") == [("name", "Rude", None), ("time", "Rude", 61000)]
    assert api.get(URL, {"replay": solve.pk}).status_code == 404
    assert api.get(URL, {"club": create_club(rude, "Hidden").club.code}).status_code == 404


def test_a_name_that_a_curator_has_hidden_is_not_given_away(api, player, rude, curator, game):
    solve = factories.solve(rude, 61)
    factories.solve(player, 70, game)
    club = create_club(player, "Club").club
    join(rude, club.invitation)
    moderation.require_new_name(curator.user, rude, must=True)
    time = [("time", f"Player {rude.pk}", 61000)]
    assert shown(api, level="easy") == shown(api, replay=solve.pk) == time
    assert shown(api, challenge=challenge_of(solve).token) == time
    assert shown(api, club=club.code) == [("club", "Club", None), *time]
    assert api.get(URL, {"player": "Rude"}).status_code == 404


def test_the_title_of_a_post_is_reported_from_its_club(api, api_as, player, rude, game):
    poster = create_club(rude, "Club")
    join(player, poster.club.invitation)
    named = create_collection(rude, {"title": "Rude title"}, [game])
    post_game(poster, game, named.code)
    [title] = [one for one in listed(api, club=poster.club.code) if one["kind"] == "collection"]
    assert title["name"] == "Rude title"
    api.post(URL, {"ticket": title["ticket"]})
    assert Report.objects.get().collection == named
    assert ("collection", "Rude title", None) not in shown(api_as(rude), club=poster.club.code)
    Collection.objects.update(words_hidden=True)
    assert "collection" not in {one["kind"] for one in listed(api, club=poster.club.code)}


def test_a_ticket_works_only_for_the_player_who_was_shown_the_thing(api, api_as, rude):
    ticket = listed(api, player="Rude")[0]["ticket"]
    assert api_as(factories.make_player()).post(URL, {"ticket": ticket}).status_code == 400
    assert api.post(URL, {"ticket": "x" + ticket}).status_code == 400
    assert not Report.objects.exists()


@pytest.mark.parametrize("place", ["player", "level", "game", "replay", "club", "challenge", "x"])
def test_a_place_that_does_not_exist_is_refused(api, place):
    for value in ("\0", "9" * 40, "²"):
        assert api.get(URL, {place: value}).status_code in (400, 404)


def test_reports_of_one_thing_gather_and_each_reporter_counts_once(api, api_as, rude, curator):
    for client, text in ((api, "first"), (api, ""), (api_as(factories.make_player()), "second")):
        assert report(client, text, player="Rude").status_code == 204
    only = Report.objects.waiting().get()
    assert sorted(only.complaints.values_list("text", flat=True)) == ["first", "second"]
    assert moderation.dismiss(curator.user, only) is None
    report(api, player="Rude")
    assert Report.objects.waiting().get() != only


@pytest.mark.django_db(transaction=True)
def test_reports_that_arrive_at_once_make_one_row(rude):
    reporters = [factories.make_player() for _ in range(3)] * 2
    at_once(
        lambda: file_report(reporters.pop(), ReportTarget(Report.Kind.NAME, rude.pk, "Rude")), 6
    )
    assert Report.objects.get().complaints.count() == 3


def test_only_an_account_in_good_standing_reports(client, api, player, rude):
    assert client.get(URL, {"player": "Rude"}).status_code == 401
    assert client.get("/report/?player=Rude").url.startswith("/accounts/login/")
    ticket = listed(api, player="Rude")[0]["ticket"]
    Player.objects.filter(pk=player.pk).update(banned=True)
    assert api.post(URL, {"ticket": ticket}).status_code == 403


def test_a_refused_form_names_the_cause_and_keeps_the_text(api, player, rude):
    client = Client()
    client.force_login(player.user)
    ticket = listed(api, player="Rude")[0]["ticket"]

    def send(text):
        return client.post("/report/?player=Rude", {"ticket": ticket, "text": text})

    assert "at most 500 characters" in send("x" * 501).text
    assert "invisible characters" in send("a\0b").text
    REPORTS.count(player.pk, REPORTS.most)
    refused = send("<b>kept</b>")
    assert refused.status_code == 429
    assert "&lt;b&gt;kept" in refused.text
    assert not Report.objects.exists()


def test_own_data_holds_what_a_player_reported_and_nothing_about_them(api, api_as, rude):
    report(api, "Not nice", player="Rude")

    def exported(client):
        return json.loads(client.get("/api/v1/me/export/").getvalue())["reports"]

    assert [(one["name"], one["text"]) for one in exported(api)] == [("Rude", "Not nice")]
    assert exported(api_as(rude)) == []


def test_a_deleted_account_leaves_no_complaint_report_or_name(api, api_as, player, rude, curator):
    other = factories.make_player("Bo")
    report(api, player="Rude")
    report(api, player="Bo")
    report(api_as(other), "stays", player="Rude")
    delete_player(player)
    assert Report.objects.get().complaints.get().text == "stays"
    late = listed(api_as(other), player="Rude")[0]["ticket"]
    moderation.ban(curator.user, rude, banned=True)
    delete_player(rude)
    assert api_as(other).post(URL, {"ticket": late}).status_code == 204
    assert not Report.objects.exists()
    assert not Complaint.objects.exists()
    assert "Rude" not in curator.user.logentry_set.get().object_repr
