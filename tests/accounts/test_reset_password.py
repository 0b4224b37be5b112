import logging
import re
from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import passwords
from accounts.models import User
from accounts.passwords import reset_path
from accounts.tokens import find_token, issue_token
from sudokusite.logs import Formatter
from tests.servers import free_port

pytestmark = pytest.mark.django_db
NEW = "a brand new secret"
LINK = r"/accounts/password/reset/[\w-]+/[\w-]+/"


@pytest.fixture
def ask(settings, emile):
    settings.SUDOKU_SENDS_MAIL = True
    settings.SUDOKU_PUBLIC_URL = "https://sudoku.example"
    User.objects.update(email="emile@example.org")

    def ask_for_link(account, **headers):
        reply = Client(headers=headers).post(
            "/accounts/password/reset/", {"account": account}, follow=True
        )
        passwords.sender.submit(lambda: None).result()
        return reply

    return ask_for_link


@pytest.fixture
def teacher(client):
    user = User.objects.create_user("Teacher", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_user"))
    client.force_login(user)
    return user


def use(path, password=NEW):
    browser = Client()
    page = browser.get(path, follow=True)
    if not page.context["validlink"]:
        return False
    fields = {"new_password1": password, "new_password2": password}
    return browser.post(page.request["PATH_INFO"], fields).status_code == 302


def links_from_admin(client, *users):
    fields = {"action": "make_reset_links", "_selected_action": [user.pk for user in users]}
    return re.findall(LINK, client.post("/admin/accounts/user/", fields).text)


@pytest.mark.parametrize("account", ["ÉMILE", "Emile@example.org"])
def test_a_mailed_link_sets_the_password_once(ask, mailoutbox, call_auth, account):
    ask(account, host="elsewhere.example")
    [message] = mailoutbox
    [path] = re.findall(f"https://sudoku.example({LINK})", message.body)
    assert message.to == ["emile@example.org"]
    assert [use(path, "short"), use(path), use(path, "yet another one")] == [False, True, False]
    assert call_auth("login", password=NEW).status_code == 200


def test_the_mail_is_in_the_players_language(ask, mailoutbox):
    ask("Émile", accept_language="zh-CN")
    assert mailoutbox[0].subject == "设置新密码"
    assert "“Émile”" in mailoutbox[0].body


def test_an_unknown_account_gets_the_same_answer_and_the_same_limit(ask, mailoutbox):
    for name in ("Émile", "Nobody"):
        replies = [ask(name) for _ in range(4)]
        assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
        assert "a link is on its way" in replies[0].text
    assert len(mailoutbox) == 3


def test_a_failing_mail_server_is_only_logged(ask, settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert ask("Émile").status_code == 200
    assert "SUDOKU_EMAIL_URL" in caplog.text
    assert not re.search(LINK, caplog.text)


def test_without_mail_the_page_points_to_the_admin(client, emile, mailoutbox):
    reply = client.post("/accounts/password/reset/", {"account": "Émile"})
    assert "Ask its admin for a reset link" in reply.text
    assert not mailoutbox


def test_a_reset_ends_sessions_tokens_and_the_lockout(client, emile, call_auth):
    client.force_login(emile)
    token = issue_token(emile)
    assert [call_auth("login", password="wrong").status_code for _ in range(6)][-1] == 429
    assert use(reset_path(emile))
    assert client.get("/accounts/").status_code == 302
    assert find_token(token) is None
    assert call_auth("login", password=NEW).status_code == 200


def test_a_link_expires_after_a_day(emile, settings):
    assert settings.PASSWORD_RESET_TIMEOUT == 24 * 3600
    path = reset_path(emile)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert not use(path)


def test_what_a_session_keeps_of_an_opened_link_is_no_link(client, emile):
    path = reset_path(emile)
    client.get(path)
    [kept] = client.session.values()
    assert not use(path.replace(path.split("/")[-2], kept))
    assert use(path)


def test_a_link_dies_when_its_account_gains_rights(emile):
    path = reset_path(emile)
    User.objects.update(is_superuser=True)
    assert not use(path)


@pytest.mark.parametrize("account", ["x", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "_w"])
def test_a_mangled_link_is_refused(account):
    assert not use(f"/accounts/password/reset/{account}/a-b/")


def test_an_admin_gets_links_only_for_accounts_with_no_more_rights(client, teacher, emile):
    owner, keeper = User.objects.create_superuser("Owner"), User.objects.create_user("Keeper")
    keeper.user_permissions.add(Permission.objects.get(codename="delete_user"))
    [path] = links_from_admin(client, emile, owner, keeper)
    assert use(path)
    assert User.objects.get(pk=emile.pk).check_password(NEW)


def test_an_admin_cannot_gain_rights_through_the_other_forms(client, teacher):
    owner = User.objects.create_superuser("Owner")
    assert client.get(f"/admin/accounts/user/{owner.pk}/password/").status_code == 403
    fields = {"username": "Teacher", "is_active": "on", "is_superuser": "on"}
    assert client.post(f"/admin/accounts/user/{teacher.pk}/change/", fields).status_code == 302
    assert not User.objects.get(pk=teacher.pk).is_superuser


def test_the_command_prints_a_link(emile):
    printed = StringIO()
    call_command("reset_link", "émile", stdout=printed)
    assert use(printed.getvalue().strip())
    with pytest.raises(CommandError, match="No account is named 'Bob'"):
        call_command("reset_link", "Bob")


def test_the_log_hides_links(emile):
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (reset_path(emile),)})
    assert Formatter().format(record) == "Failed: /accounts/password/reset/[hidden]"


def test_changing_the_email_address_needs_the_password(client, emile, password):
    client.force_login(emile)
    for sent, stored in [("wrong", ""), (password, "new@example.org")]:
        client.post("/accounts/email/", {"email": "new@example.org", "password": sent})
        assert User.objects.get().email == stored


def test_the_pages_take_few_queries(client, emile, django_assert_max_num_queries):
    form = client.get(reset_path(emile)).url
    with django_assert_max_num_queries(3):
        client.get(form)
    client.force_login(emile)
    with django_assert_max_num_queries(2):
        client.get("/accounts/email/")
