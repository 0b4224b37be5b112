from ratings.models import Vote
from ratings.votes import vote
from services.adoption import adopt_guest
from solves.play.finish import give_up
from tests.factories import make_game, make_guest, make_player, solve


def test_a_vote_waits_for_the_end_and_a_second_changes_the_first(api, player, attempt):
    url = f"/api/v1/attempts/{attempt.pk}/vote/"
    assert api.post(url, {"verdict": "too_hard"}).status_code == 409
    give_up(player, attempt.pk)
    api.post(url, {"verdict": "too_hard"})
    api.post(
        f"/api/v1/attempts/{solve(player, game=attempt.game).pk}/vote/", {"verdict": "too_easy"}
    )
    assert Vote.objects.get().verdict == "too_easy"


def test_the_finish_screen_takes_a_vote_in_one_tap(client, player):
    client.force_login(player.user)
    url = f"/result/{solve(player).pk}/vote/"
    assert client.post(url, {"verdict": "meh"}).status_code == 400
    page = client.post(url, {"verdict": "about_right"}, follow=True).text
    assert 'value="about_right" aria-pressed="true"' in page


def test_nobody_votes_through_anothers_attempt(api):
    url = f"/api/v1/attempts/{solve(make_player()).pk}/vote/"
    assert api.post(url, {"verdict": "too_easy"}).status_code == 404


def test_a_guests_votes_move_to_the_account_without_doubling(player, game):
    guest = make_guest()
    vote(player, solve(player, game=game).pk, "too_easy")
    for one in (game, make_game(seed=2)):
        vote(guest, solve(guest, game=one).pk, "too_hard")
    adopt_guest(guest, player)
    verdicts = Vote.objects.filter(player=player).order_by("game").values_list("verdict", flat=True)
    assert list(verdicts) == ["too_easy", "too_hard"]
