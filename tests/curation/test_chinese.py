import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone, translation
from django.utils.html import strip_tags
from knox.models import AuthToken

from accounts.models import User
from games.models import Daily, Game
from ratings.models import GameEstimate
from services.deletion import delete_player
from tests.factories import make_game, make_guest, make_player, solve

GAMES = "/admin/games/game/"
DAILIES = "/admin/games/daily/"
LEVELS = "/admin/games/variantlevel/"
IMPORTS = "/admin/curation/importjob/"
TOKENS = "/admin/knox/authtoken/"
USERS = "/admin/accounts/user/"
UNSEEN = re.compile(r"<(script|style|code|head)\b.*?</\1>", re.DOTALL)
LABELS = re.compile(r'aria-label="([^"]*)"|type="submit"[^>]* value="([^"]*)"')
# Chinese writes these as English does.
NAMES = {"CSV", "JSON", "XML", "OpenSudoku", "Wing", "UTC", "Control", "Command", "Mac"}
NAMES |= {"AIC", "BUG", "XYZ", "Solo", "API"}
# A group's name is stored, like a player's.
NAMES |= {"Curators"}


def english_in(text, data=()):
    return set(re.findall(r"\b[A-Za-z]{3,}\b", text)) - NAMES - set(data)


@pytest.fixture
def read(db, client, settings):
    """Opens a page as a superuser who reads Chinese, and fails on any English word in it."""
    host = make_player("站长").user
    host.is_staff = host.is_superuser = True
    host.save()
    client.force_login(host)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "zh-hans"

    def read(url, data=None):
        page = client.get(url) if data is None else client.post(url, data, follow=True)
        assert page.status_code == 200, url
        # The header and the sidebar are the first page's, and the same everywhere.
        html = UNSEEN.sub("", page.text.partition("<main")[2].partition(">")[2])
        labels = " ".join(map("".join, LABELS.findall(html)))
        text = f"{strip_tags(html.replace('<', ' <'))} {labels}"
        assert re.search("[\u4e00-\u9fff]", text), url
        assert english_in(text, Game.objects.values_list("code", flat=True)) == set(), url
        return page

    yield read
    translation.deactivate()


def act(action, *rows, **more):
    return {"action": action, "_selected_action": [row.pk for row in rows], **more}


def test_games_and_their_history_are_in_chinese(read, game):
    solve(make_player("小明"), 300)
    read(f"{GAMES}{game.pk}/grid/", {})
    shown = read(GAMES).context["shown"]
    read(GAMES, act("move", game))
    assert "1 条成绩" in read(GAMES, act("move", game, level="hard")).text
    for _time in range(2):
        read(GAMES, act("move", game, level="hard", confirmed="yes"))
        read(GAMES, act("retire", game))
    assert "页面加载后" in read(GAMES, act("restore", game, shown=shown)).text
    read(GAMES, act("export_action", game))
    read(f"{GAMES}{game.pk}/change/")
    read(f"{GAMES}generate/")
    read(f"{GAMES}generate/", {"level": "easy", "count": 1})
    assert "从简单调整为困难" in read(f"{GAMES}{game.pk}/history/").text


def test_dailies_are_in_chinese_and_their_history_holds_none(read, game):
    form = {"game": game.code, "date": timezone.localdate() + timedelta(days=1)}
    read(f"{DAILIES}add/?game={game.code}")
    read(f"{DAILIES}add/", form)
    read(f"{DAILIES}add/", form)
    read(f"{GAMES}{game.pk}/change/")
    read(f"{DAILIES}{Daily.objects.get().pk}/change/")
    read(DAILIES, act("unschedule", Daily.objects.get()))
    read(f"{GAMES}{game.pk}/history/")
    assert all(entry.change_message.isascii() for entry in LogEntry.objects.all())


def test_levels_and_suggestions_are_in_chinese(read, game):
    solve(make_player("小明"), 300)
    solve(make_player("小红"), 400, make_game("medium"))
    rules = {"tier": 0, "ceiling": 135, "blanks": 44, "min_score": 0, "symmetry": "none"}
    read(LEVELS)
    read("/admin/games/level/dashboard/")
    read(f"{LEVELS}classic-easy/change/", rules | {"_preview": ""})
    assert (
        "最低分高于难度分上限"
        in read(f"{LEVELS}classic-easy/change/", rules | {"min_score": 200}).text
    )
    suggested = {"solves": 9, "strength": 99, "suggested_level": "hard"}
    GameEstimate.objects.update_or_create(game=game, defaults=suggested)
    assert game.code in read("/admin/ratings/gameestimate/").text
    read(f"/admin/ratings/gameestimate/{game.pk}/accept/", {"level": "hard"})


def test_imports_are_in_chinese(read, game):
    lines = [game.puzzle, game.answer, "1" * 81, "0" * 81]
    read(f"{IMPORTS}add/", {"file": SimpleUploadedFile("题", b"\x00\x01\x02\xff" * 9)})
    preview = read(f"{IMPORTS}add/", {"file": SimpleUploadedFile("题", "\n".join(lines).encode())})
    job = preview.request["PATH_INFO"]
    assert "不止一个解" in read(job, {"status": "published"}).text
    for url in (IMPORTS, job.replace("change", "history"), job.replace("change", "delete")):
        read(url)


def test_accounts_are_in_chinese(read):
    user = make_player("小明").user
    read(USERS)
    read(USERS, act("make_reset_links", user))
    read(f"{USERS}{user.pk}/history/")
    read(f"{USERS}{user.pk}/delete/")


def test_groups_and_tokens_are_in_chinese(read):
    user, group = make_player("小明").user, f"/admin/auth/group/{Group.objects.get().pk}/"
    for page in ("change", "delete"):
        read(f"{group}{page}/")
    for page in ("add", f"{user.pk}/change", f"{user.pk}/password"):
        read(f"{USERS}{page}/")
    read(f"{TOKENS}add/")
    read(f"{TOKENS}add/", {"user": user.pk})
    token = AuthToken.objects.get()
    same = {"user": user.pk, "digest": token.digest, "token_key": token.token_key}
    read(f"{TOKENS}{token.pk}/change/")
    read(f"{TOKENS}{token.pk}/change/", same | {"expiry_0": "2100-01-01", "expiry_1": "10:00"})
    assert "到期时间" in read(f"{TOKENS}{token.pk}/history/").text


def test_the_history_of_forms_guests_and_deleted_curators_is_in_chinese(
    read, curator, curator_client
):
    solved = solve(make_guest())
    rules = {"tier": 0, "blanks": 51, "min_score": 150, "max_score": 451, "symmetry": "none"}
    curator_client.post(f"{LEVELS}classic-medium/change/", rules)
    curator_client.post(f"/admin/solves/attempt/{solved.pk}/do/trust/")
    delete_player(curator)
    assert "已删除的账号" in read(f"{LEVELS}classic-medium/history/").text
    for page in ("change", "history"):
        read(f"/admin/solves/attempt/{solved.pk}/{page}/")
    read("/admin/curation/report/history/")
    read(f"{DAILIES}add/", {"game": make_game(seed=2).code, "date": "2100-01-01"})
    LogEntry.objects.update(user=User.objects.get(is_superuser=True))
    assert "2100-01-01" in read("/admin/").text


def test_rights_are_listed_in_the_readers_language(admin_client):
    form = "/admin/auth/group/add/"
    assert "Games | game | Can change game" in admin_client.get(form).text
    page = admin_client.get(form, headers={"Accept-Language": "zh-CN"})
    translation.deactivate()
    assert "题库 | 题目 | 可以修改题目" in page.text
