import unicodedata
from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.account.adapter import get_adapter
from confusable_homoglyphs.utils import load
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection

from accounts.confusables import drawn, skeleton
from accounts.models import NameLook, RefusedWord, User
from accounts.names import STAND_IN_NAME
from clubs.managing import clean_name
from core.refusals import Invalid
from curation.sanctions import set_must_rename
from front.models import Site
from front.views.auth import SignupForm
from tests import factories

pytestmark = pytest.mark.django_db


def refusal(name, **options):
    try:
        get_adapter().clean_username(name, **options)
    except ValidationError as error:
        return error.code
    return None


def refusals(*names):
    return {name: refusal(name) for name in names}


def all_get(code, *names):
    return refusals(*names) == dict.fromkeys(names, code)


def test_the_sites_own_words_are_refused_however_they_are_written():
    names = ["guest", "Guest 12", "YOU", "y0u", "Admin_1", "a d m i n", "a.d.m.1.n", "TheAdmin"]
    names += ["аdmіn", "ADMlN", "adrnin", "ａｄｍｉｎ", "ádmin", "ᴀᴅᴍɪɴ", "ad\u200bmin", "@dmin"]
    names += ["Moderator Bo", "m0d3rator", "小明admin", "游客", "游客7", "你"]
    assert refusals(*names) == dict.fromkeys(names, "reserved")


def test_what_the_site_calls_people_in_place_of_a_name_is_refused():
    names = ["Player 111", "player_7", "РӀауеr 111", "Player lll", "Player 1O", "Ｐｌａｙｅｒ １２"]
    names += ["玩家 111", "玩家７", "(deleted account)", STAND_IN_NAME, "[De1eted Ассount]"]
    names += ["（已删除的账号）", "Deleted player", "已注销的玩家", "A private player", "某位玩家"]
    names += ["Ada (guest)", "Ada [Gu3st]", "Ada（游客）"]
    assert refusals(*names) == dict.fromkeys(names, "reserved")
    assert all_get(None, "Player One", "Team player 7", "Playerina", "大玩家", "Ada (7B)")


@pytest.mark.parametrize(
    ("site", "refused", "allowed"),
    [
        ("Oak Sudoku", ["oak sudoku", "OakSudoku", "Оаk-Sud0ku 2"], ["Oak", "Sudoku"]),
        ("数独乐园, 3班", ["数独乐园3班", "数 独 乐 园, 3班"], ["数独乐园迷"]),
        ("🧩", ["🧩"], ["🧩 fan"]),
    ],
)
def test_the_sites_own_name_is_refused(site, refused, allowed):
    Site.objects.create(name=site)
    assert all_get("reserved", *refused)
    assert all_get(None, *allowed)


def test_a_new_name_follows_the_same_rules(api, player):
    Site.objects.create(name="Oak Sudoku")
    set_must_rename(player, must=True)
    for name in ("Player 111", "(deleted account)", "Oak Sudoku"):
        assert "The site itself" in api.post("/api/v1/me/name/", {"username": name}).text


def test_a_catalogue_reserves_the_titles_of_its_language():
    assert all_get("reserved", "管理员", "管 理 员", "我是管理员", "管理員", "版主1")


def test_real_names_pass_beside_a_hosts_list():
    for word in ("cunt", "ass", "anal", "操", "傻瓜"):
        RefusedWord.objects.create(word=word)
    names = ["badminton", "Youssef", "Scunthorpe", "Cassandra", "You Wei", "Christopher Guest"]
    names += [
        "Anaï",
        "solver455",
        "曹操",
        "你好",
        "محمد",
        "Наталья",
        "प्रिया",
        "สมชาย",
        "김민준",
        "🧩",
    ]
    assert refusals(*names) == dict.fromkeys(names)


def test_the_hosts_words_are_refused_for_players_and_clubs():
    for word in ("Rotten egg", "傻瓜", "操", "дурак", "1488"):
        RefusedWord.objects.create(word=word)
    RefusedWord.objects.create(word="grot", anywhere=True)
    names = ["rottenegg", "R0tten_Egg 2", "大傻瓜", "操", "ДУРАК", "bo1488", "mygrotto"]
    assert refusals(*names) == dict.fromkeys(names, "refused_word")
    for name in names:
        with pytest.raises(Invalid, match="does not allow"):
            clean_name(name)
    assert clean_name("Admin staff") == "Admin staff"


def test_a_stale_page_of_a_refused_word_undoes_nothing(admin_client):
    url = f"/admin/accounts/refusedword/{RefusedWord.objects.create(word='grot').pk}/change/"
    stale = {"word": "grot", "shown": admin_client.get(url).context["shown"]}
    admin_client.post(url, stale | {"anywhere": "on"})
    admin_client.post(url, stale | {"word": "grott"})
    assert refusal("mygrotto") == "refused_word"


def test_a_name_with_nothing_visible_is_refused():
    assert all_get("invisible", "\u3164", "\u0301\u0301", "\U0001d159", "\ufffc \u200b")


def test_a_name_that_only_looks_like_another_is_refused():
    for name in ("ada", "bob", "Paul", "力口"):
        factories.make_player(name)
    assert all_get("username_taken", "аdа", "АDА", "ВОВ", "PauI", "pau1", "カロ", "ada\ufffc")
    assert all_get(None, "adá", "ada2", "Pauli", "Вова")


def test_every_pair_in_the_librarys_table_has_one_look():
    pairs = [
        (text.strip("\u200e"), twin["c"].strip("\u200e"))
        for text, twins in load("confusables.json").items()
        for twin in twins
    ]
    # Names are normalised first, so only characters that this leaves alone can be in one.
    plain = [
        pair
        for pair in pairs
        if all(drawn(text) == text and unicodedata.is_normalized("NFD", text) for text in pair)
    ]
    different = [pair for pair in plain if len(set(map(skeleton, pair))) > 1]
    assert len(plain) > 3000
    assert different == []


def test_a_rename_leaves_out_its_own_account_and_frees_the_old_look():
    ada = factories.make_player("ada").user
    assert refusal("аdа", leave_out=ada) is None
    ada.username = "bob"
    ada.save(update_fields=["username"])
    assert refusals("аdа", "bоb") == {"аdа": None, "bоb": "username_taken"}


def test_of_two_look_alikes_checked_at_once_only_one_is_made(rf):
    forms = [
        SignupForm({"username": name, "password1": factories.PASSWORD}) for name in ("ada", "аdа")
    ]
    assert all(form.is_valid() for form in forms)
    forms[0].save(rf.post("/"), keep_games=False)
    with pytest.raises(ValidationError, match="looks too much like"):
        forms[1].save(rf.post("/"), keep_games=False)
    assert User.objects.count() == 1


def test_the_page_and_the_api_say_why(client):
    factories.make_player("ada")
    page = client.post("/accounts/signup/", {"username": "аdа", "password1": factories.PASSWORD})
    assert "looks too much like" in page.text
    body = {"username": "admin", "password": factories.PASSWORD}
    reply = client.post("/api/v1/auth/register/", body, "application/json")
    assert "The site itself uses" in reply.json()["fields"]["username"][0]


def test_createsuperuser_may_take_any_name():
    factories.make_player("аdmin")
    call_command("createsuperuser", username="admin", email="", interactive=False, verbosity=0)
    assert User.objects.get(username="admin").is_superuser


def test_the_migration_records_existing_names_even_if_they_look_alike():
    first = factories.make_player("ada")
    factories.make_player("аdа")
    NameLook.objects.all().delete()
    migration = import_module("accounts.migrations.0006_names")
    migration.record_looks(apps, SimpleNamespace(connection=connection))
    first.user.delete()
    assert refusal("adа") == "username_taken"


def test_the_host_adds_a_word_in_the_admin(admin_client):
    url = "/admin/accounts/refusedword/add/"
    assert "at least one letter or digit" in admin_client.post(url, {"word": "!?"}).text
    admin_client.post(url, {"word": "grot"})
    assert refusal("Grot 1") == "refused_word"


def test_a_list_is_not_taken_for_one_refused_word(db):
    with pytest.raises(ValidationError, match="one word at a time"):
        RefusedWord(word="rotten, stinky").full_clean()
