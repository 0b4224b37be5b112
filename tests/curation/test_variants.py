from dataclasses import asdict, replace
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from curation.dashboard import technique_costs
from games.engine import levels
from games.engine.levels import LEVELS_OF, RULES_OF
from games.models import Daily, Game, VariantLevel
from games.regrade import relevel
from games.stock import site_rules
from ratings.models import TechniqueTimes
from ratings.votes import vote
from tests.factories import make_game, solve

pytestmark = pytest.mark.django_db
RULES = "/admin/games/variantlevel/"
GAMES = "/admin/games/game/"


def edit(client, variant, level, **changes):
    fields = asdict(next(each for each in site_rules(variant) if each.name == level)) | changes
    fields["tier"] = int(fields["tier"])
    data = {name: "" if value is None else value for name, value in fields.items()}
    url = f"{RULES}{variant}-{level}/change/"
    page = client.post(url, data)
    if "would still be dealt" in page.text:
        return client.post(url, data | {"previewed": page.context["receipt"]})
    return page


def level_now(game):
    return Game.objects.get(pk=game.pk).level_id


def misplaced_game(variant):
    game = make_game("easy", variant=variant)
    Game.objects.filter(pk=game.pk).update(level="medium")
    return game


def test_a_curator_changes_one_level_of_one_variant_and_can_set_it_back(curator_client):
    assert len(curator_client.get(RULES).context["cl"].result_list) == 22
    default = RULES_OF["4x4"][0]
    assert edit(curator_client, "4x4", "easy", blanks=6).url == RULES
    assert site_rules("4x4") == (replace(default, blanks=6),)
    assert all(site_rules(name) == RULES_OF[name] for name in RULES_OF if name != "4x4")
    curator_client.post(f"{GAMES}generate/", {"variant": "4x4", "level": "easy", "count": 2})
    assert [(game.variant, game.blanks) for game in Game.objects.all()] == [("4x4", 6)] * 2
    edit(curator_client, "4x4", "easy", blanks=default.blanks)
    assert not VariantLevel.objects.filter(edited=True).exists()


@pytest.mark.parametrize("variant", ["classic", "4x4"])
def test_unedited_rules_follow_a_new_release(curator_client, monkeypatch, variant):
    curator_client.get(RULES)
    newer = tuple(replace(rules, blanks=5) for rules in RULES_OF[variant])
    monkeypatch.setitem(levels.RULES_OF, variant, newer)
    assert site_rules(variant) == newer
    assert curator_client.get(f"{RULES}{variant}-easy/change/").context["original"].blanks == 5


def test_impossible_rules_are_refused_with_the_variants_own_limit(curator_client):
    assert "1 to 12 blanks" in edit(curator_client, "4x4", "easy", blanks=15).text
    assert site_rules("4x4") == RULES_OF["4x4"]


def test_a_preview_draws_the_variant_and_saves_nothing(curator_client):
    page = edit(curator_client, "4x4", "easy", blanks=7, _preview="")
    assert [len(sample.rows) for sample in page.context["preview"].samples] == [4, 4, 4]
    assert site_rules("4x4") == RULES_OF["4x4"]


def test_a_stale_page_of_rules_changes_nothing(curator_client):
    shown = curator_client.get(f"{RULES}4x4-easy/change/").context["shown"]
    edit(curator_client, "4x4", "easy", blanks=6)
    assert "Nothing was changed" in edit(curator_client, "4x4", "easy", blanks=7, shown=shown).text
    assert site_rules("4x4")[0].blanks == 6


def test_new_rules_move_only_their_own_variants_games(curator_client):
    games = [misplaced_game(variant) for variant in ("6x6", "diagonal", "classic")]
    assert edit(curator_client, "6x6", "easy", symmetry="rotational").url == RULES
    assert [level_now(game) for game in games] == ["easy", "medium", "medium"]
    curator_client.post(f"{RULES}moves/", {"variant": "classic"})
    assert [level_now(game) for game in games] == ["easy", "medium", "easy"]
    assert 'name="variant" value="diagonal"' in curator_client.get(RULES).text
    assert curator_client.post(f"{RULES}moves/", {"variant": "round"}).status_code == 400
    curator_client.post(f"{RULES}moves/", {"variant": "diagonal"})
    assert level_now(games[1]) == "easy"


def test_regrade_can_keep_to_one_variant():
    games = [misplaced_game(variant) for variant in ("6x6", "classic")]
    Game.objects.update(score=1)
    call_command("regrade", variant="6x6")
    rows = Game.objects.order_by("pk").values_list("level", "score")
    assert list(rows) == [("easy", games[0].score), ("medium", 1)]


def test_regrading_leaves_every_variants_games_where_the_generator_put_them():
    for variant, names in LEVELS_OF.items():
        for level in names[:3]:
            for seed in range(4 if variant == "killer" else 1):
                make_game(level, seed, variant=variant)
    rows = Game.objects.order_by("pk").values_list("variant", "level", "score", "hardest")
    before = list(rows)
    assert ("killer", "hard", "rule_of_45") in {(row[0], row[1], row[3]) for row in before}
    assert relevel() == 0
    call_command("regrade")
    assert list(rows.all()) == before


def test_a_game_moves_only_to_a_level_of_its_variant(curator_client):
    small, classic = make_game(variant="6x6"), make_game()
    page = curator_client.get(f"{GAMES}{small.pk}/change/")
    assert [name for name, _label in page.context["levels"]] == ["easy", "medium", "hard"]
    assert "Schedule as a future daily" not in page.text
    asked = curator_client.post(GAMES, {"action": "move", "_selected_action": [small.pk]})
    assert 'value="expert"' not in asked.text
    move = {"action": "move", "_selected_action": [small.pk, classic.pk], "confirmed": "yes"}
    page = curator_client.post(GAMES, move | {"level": "expert"}, follow=True)
    assert "Left out 1 game: the variant has no such level." in page.text
    assert (level_now(small), level_now(classic)) == ("easy", "expert")


def test_the_grader_takes_a_killer_back_to_its_own_level(curator_client):
    game = make_game("hard", variant="killer")
    Game.objects.update(level="easy", level_curated=True)
    curator_client.post(f"{GAMES}{game.pk}/change/", {"action": "hand_back", "confirmed": "yes"})
    assert level_now(game) == "hard"


def test_generating_refuses_a_missing_level_and_stops_when_games_run_out(curator_client):
    form = {"variant": "4x4", "level": "hard", "count": 1}
    assert "Its levels are: easy." in curator_client.post(f"{GAMES}generate/", form).text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("games.engine.generator.new_seed", lambda: "same")
        patch.setattr("curation.steps.STEP_SECONDS", 60)
        page = curator_client.post(f"{GAMES}generate/", form | {"level": "easy", "count": 2})
    assert "is stored already" in page.text
    assert Game.objects.count() == 1


def test_a_variant_game_cannot_be_scheduled(curator_client):
    form = {"game": make_game(variant="diagonal").code, "date": timezone.localdate() + timedelta(2)}
    assert "is not classic" in curator_client.post("/admin/games/daily/add/", form).text
    assert not Daily.objects.exists()


@pytest.mark.parametrize("variant", ["4x4", "6x6", "diagonal", "jigsaw", "killer"])
def test_the_list_the_grid_and_the_case_page_follow_the_variant(curator_client, player, variant):
    game, _classic = make_game(variant=variant), make_game()
    listed = curator_client.get(GAMES, {"variant__exact": variant}).context["cl"].result_list
    assert list(listed) == [game]
    grid = curator_client.post(f"{GAMES}{game.pk}/grid/").context
    assert (len(grid["rows"]), grid["unsolved"]) == (game.geometry.size, 0)
    assert grid["rows"].overlay
    solved = solve(player, 100, game)
    case = curator_client.post(f"/admin/solves/attempt/{solved.pk}/do/replay/", follow=True).text
    assert "no expected times yet" in case
    assert "Expected of an average player" not in case


def test_a_filter_cannot_give_a_layout_away(curator_client):
    assert curator_client.get(GAMES, {"layout__startswith": "1"}).status_code == 400


def test_the_dashboard_shows_one_variant_at_a_time(curator_client, player):
    solve(player, 200, make_game())
    killer = solve(player, 900, make_game(variant="killer"))
    vote(player, killer.pk, "too_hard")
    TechniqueTimes.objects.create(
        attempt=killer, unaided_ms={"rule_of_45": [8000] * 10, "naked_single": [3000]}, helped=[]
    )

    def figures(variant):
        page = curator_client.get("/admin/games/level/dashboard/", {"variant": variant})
        rows = page.context["dashboard"].levels
        easy = (rows[0].stock, rows[0].times, rows[0].votes.total())
        return len(rows), *easy, "has no expected times" in page.text

    assert figures("classic") == (5, 1, [200_000], 0, False)
    assert figures("killer") == (3, 1, [900_000], 1, True)
    costs = {cost.technique: cost.median_seconds for cost in technique_costs("killer")}
    assert costs["rule_of_45"] == 8
    assert "unique_rectangle" not in costs
    assert not any(cost.attempts or "cage" in cost.technique for cost in technique_costs("classic"))
