import re

from tests.factories import make_guest, make_player, solve
from tests.reading import read


def test_steady_play_beats_one_lucky_game(api, player):
    for name in ("Bo", "Cy", "Di"):
        usual = make_player(name)
        for _game in range(8):
            solve(usual, 240)
    for _game in range(8):
        solve(player, 150)
    solve(make_player("Lucky"), 90)
    solve(make_guest(), 60)
    table = api.get("/api/v1/ratings/").json()
    assert (table["me"], len(table["results"])) == (table["results"][0], 5)
    assert table["me"]["rating"] == api.get("/api/v1/me/").json()["rating"] > 1500


def test_a_slow_player_is_told_a_longer_time_before_starting(client, player, game):
    def minutes(url):
        return int(re.search(r"About (\d+) minute", client.get(url).text)[1])

    client.force_login(player.user)
    before = minutes("/"), minutes(f"/g/{game.code}/")
    for _game in range(5):
        solve(player, 3000, level="medium")
    assert minutes("/") > before[0]
    assert minutes(f"/g/{game.code}/") > before[1]


def test_the_result_the_profile_and_the_table_show_one_and_the_same_number(player):
    rating = read(player, solve(player, 200).get_absolute_url()).figures["First rating"]
    assert f"Rating {rating}" in read(player, "/me/").text
    assert read(player, "/leaderboards/ratings/").rows == [["1", player.user.username, rating]]
