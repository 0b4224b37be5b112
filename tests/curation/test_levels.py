import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.utils import timezone

from curation import rules
from games.engine import generator
from games.engine.errors import ImpossibleRules
from games.models import Daily, Game
from games.stock import site_rules
from leaderboards.keys import Period, game_key, level_key
from leaderboards.standings import size_of
from tests.curation.admin_pages import LEVELS, edit
from tests.factories import make_game, rules_of, set_rules, solve, start

MOVES = f"{LEVELS}moves/"


def misplace(count, **fields):
    games = [make_game("easy", f"misplaced {number} {fields}") for number in range(count)]
    Game.objects.filter(pk__in=[game.pk for game in games]).update(level="hard", **fields)
    return games


def test_rules_are_saved_and_go_into_the_history(curator_client):
    assert edit(curator_client, "easy", blanks=40, symmetry="mirror").url == LEVELS
    assert (rules_of("easy").blanks, rules_of("easy").symmetry) == (40, "mirror")
    assert LogEntry.objects.get().get_change_message() == "Changed Blanks and Symmetry."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"blanks": 80}, "1 to 64 blanks"),
        ({"min_score": 130}, "lowest score is above its highest"),
        ({"ceiling": None}, "break another level. No puzzle meets the rules of the level medium"),
        ({"blanks": "many"}, "Enter a whole number"),
        ({"tier": 9}, "Select a valid choice"),
    ],
)
def test_rules_that_nothing_can_meet_are_refused_with_the_reason(curator_client, changes, reason):
    before = rules_of("easy")
    assert reason in edit(curator_client, "easy", **changes).text
    assert rules_of("easy") == before


def test_rules_whose_games_take_too_long_to_find_are_refused(curator_client, monkeypatch):
    monkeypatch.setattr(rules, "SAMPLE_SECONDS", -1)
    assert "too rare" in edit(curator_client, "easy", blanks=39).text


@pytest.mark.slow
def test_accepted_rules_give_a_game_even_to_an_unlucky_seed(curator_client, player, monkeypatch):
    # These rules take half the trial's time, and a crowded machine can double that.
    monkeypatch.setattr("curation.rules.SAMPLE_SECONDS", 60)
    assert edit(curator_client, "expert", blanks=56, symmetry="rotational").url == LEVELS
    # With less work to a seed, an unlucky one is quick to show.
    monkeypatch.setattr(generator, "MAX_WORK", 1000)
    monkeypatch.setattr(generator, "new_seed", lambda: "unlucky")
    with pytest.raises(ImpossibleRules):
        generator.generate("expert", "unlucky", site_rules("classic"))
    assert start(player, level="expert").game.blanks == 56


def test_patience_changes_no_seeds_game():
    patient = generator.generate("hard", "s", patience=generator.PATIENCE)
    assert patient == generator.generate("hard", "s")


def test_rules_that_only_lucky_seeds_meet_are_refused(curator_client, monkeypatch):
    monkeypatch.setattr(generator, "MAX_WORK", 15)
    assert "too rare" in edit(curator_client, "medium", blanks=51).text


def test_saving_the_same_rules_says_that_nothing_was_changed(curator_client):
    assert "Nothing was changed" in curator_client.get(edit(curator_client, "easy").url).text


def test_a_preview_shows_samples_of_the_new_rules_and_stores_nothing(curator_client):
    page = edit(curator_client, "easy", blanks=40, _preview="Preview").text
    assert page.count("40 blanks") == rules.SAMPLES
    assert "No stored game would move" in page
    assert "errornote" not in page
    assert (rules_of("easy").blanks, Game.objects.count()) == (44, 0)


def test_solves_leave_level_leaderboards_only_after_a_preview(curator_client, player, game):
    solve(player)
    lower = {"ceiling": game.score - 1, "blanks": 30}
    shown = edit(curator_client, "easy", **lower).context
    assert shown["preview"].moves == [("easy", "medium", 1, 1)]
    assert Game.objects.get().level_id == "easy"
    assert edit(curator_client, "easy", **lower, previewed=shown["receipt"]).url == LEVELS
    assert Game.objects.values_list("level", "level_curated").get() == ("medium", False)
    assert size_of(level_key("easy", Period.ALL, timezone.localdate(), "classic")) == 0
    assert size_of(game_key(game.pk)) == 1
    assert "Moved to medium" in curator_client.get(f"/admin/games/game/{game.pk}/history/").text


def test_a_preview_of_other_rules_does_not_count(curator_client, player, game):
    solve(player)
    receipt = edit(curator_client, "easy", _preview="Preview").context["receipt"]
    edit(curator_client, "easy", ceiling=game.score - 1, blanks=30, previewed=receipt)
    assert rules_of("easy").ceiling == 135


def test_saving_leaves_curated_games_and_coming_dailies_alone(curator_client):
    misplace(1, level_curated=True)
    misplace(1, status="reserved")
    daily, ordinary = misplace(2)
    Daily.objects.create(date=timezone.localdate(), level_id="hard", game=daily)
    edit(curator_client, "easy")
    assert list(Game.objects.filter(level="easy")) == [ordinary]


def test_many_moves_go_on_in_steps_that_can_be_taken_up_later(curator_client, monkeypatch):
    monkeypatch.setattr("curation.steps.STEP_SECONDS", 0)
    monkeypatch.setattr(rules, "CHUNK", 2)
    misplace(5)
    assert "2 of 5 done" in edit(curator_client, "easy").text
    assert "3 games are not yet at the level" in curator_client.get(LEVELS).text
    assert "4 of 5 done" in curator_client.post(MOVES, {"variant": "classic", "done": 2}).text
    assert (
        "Moved 5 games"
        in curator_client.post(MOVES, {"variant": "classic", "done": 4}, follow=True).text
    )
    assert not Game.objects.exclude(level="easy").exists()


def test_a_step_takes_fewer_games_when_they_were_played(curator, player, monkeypatch):
    monkeypatch.setattr("curation.steps.STEP_SECONDS", 0)
    monkeypatch.setattr(rules, "ATTEMPTS_A_BATCH", 2)
    for game in misplace(3):
        solve(player, game=game)
    assert rules.advance(curator.user, "classic") == 2


def test_a_garbled_count_does_not_stop_the_moves(curator_client):
    misplace(1)
    assert (
        "Moved 1 game "
        in curator_client.post(MOVES, {"variant": "classic", "done": "²"}, follow=True).text
    )


@pytest.mark.django_db(transaction=True)
def test_the_generator_never_runs_inside_a_transaction(admin_client, monkeypatch):
    inside = set()
    generate = rules.generate

    def watched(*arguments, **options):
        inside.add(connection.in_atomic_block)
        return generate(*arguments, **options)

    monkeypatch.setattr(rules, "generate", watched)
    rules.try_rules.cache_clear()
    edit(admin_client, "easy", blanks=41)
    assert inside == {False}


def test_someone_who_may_only_view_levels_changes_nothing(curator, curator_client):
    curator.user.groups.clear()
    curator.user.user_permissions.add(Permission.objects.get(codename="view_variantlevel"))
    assert 'value="Preview"' not in curator_client.get(f"{LEVELS}easy/change/").text
    assert edit(curator_client, "easy", _preview="Preview").status_code == 403
    assert curator_client.post(MOVES).status_code == 403


def test_the_list_of_levels_leads_to_bulk_generation(curator_client):
    assert 'href="/admin/games/game/generate/"' in curator_client.get(LEVELS).text


def test_new_blanks_count_the_old_games_and_offer_to_stop_dealing_them(
    curator_client, player, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(rules, "CHUNK", 2)
    old = [make_game(seed=number) for number in range(3)]
    others = [make_game("medium"), make_game(variant="6x6"), make_game(seed=9, status="unlisted")]
    page = edit(curator_client, "easy", blanks=40)
    assert "<strong>3 stored games</strong> do not fit" in page.text
    assert rules_of("easy").blanks != 40
    agreed = {"previewed": page.context["receipt"], "retire": "on"}
    assert "do not fit" in edit(curator_client, "easy", blanks=41, **agreed).text
    with django_capture_on_commit_callbacks(execute=True):
        edit(curator_client, "easy", blanks=40, **agreed)
    assert list(Game.objects.filter(status="retired").order_by("pk")) == old
    assert Game.objects.exclude(status="retired").count() == len(others)
    assert start(player).game.blanks == 40


def test_as_many_blanks_as_possible_counts_the_games_of_the_earlier_number(curator_client):
    games = [make_game("hard", seed) for seed in range(4)]
    set_rules("hard", blanks=games[0].blanks)
    same = [game.pk for game in games if game.blanks == games[0].blanks]
    assert edit(curator_client, "hard", blanks=None).context["preview"].outdated == same
    assert len(same) < len(games)


def test_old_games_that_were_kept_can_be_stopped_later(curator_client, game):
    for retire in ({}, {"retire": "on"}):
        assert Game.objects.get().status == "published"
        receipt = edit(curator_client, "easy", blanks=40, _preview="").context["receipt"]
        done = edit(curator_client, "easy", blanks=40, previewed=receipt, **retire)
    page = curator_client.get(done.url).text
    assert ("Retired 1 game" in page, "Nothing was changed" in page) == (True, False)


@pytest.mark.parametrize("change", [{"symmetry": "mirror"}, {"min_score": 100}])
def test_a_game_that_any_new_rule_would_not_make_is_counted(curator_client, game, change):
    Game.objects.update(score=90)
    assert edit(curator_client, "easy", **change).context["preview"].outdated == [game.pk]


@pytest.mark.parametrize("change", [{}, {"blanks": 40}, {"symmetry": "mirror"}, {"min_score": 100}])
def test_an_import_is_not_counted_for_a_rule_that_it_never_kept(curator_client, game, change):
    set_rules("easy", blanks=game.blanks + 1, min_score=20, symmetry="diagonal")
    Game.objects.update(seed="", score=10)
    page = edit(curator_client, "easy", _preview="", **change)
    assert page.context["preview"].outdated == []
