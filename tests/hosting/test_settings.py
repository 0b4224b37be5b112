import pytest
from django.core.exceptions import ImproperlyConfigured

from sudokusite import environment


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Sudoku.Example:443/", "https://sudoku.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_url_is_spelt_as_browsers_spell_it(monkeypatch, typed, origin):
    monkeypatch.setenv("SUDOKU_PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "typed",
    ["a.test", "ftp://a.test", "https://", "https://a.test/b", "https://a.test:x", "https://*"],
)
def test_a_bad_public_url_is_named(monkeypatch, typed):
    monkeypatch.setenv("SUDOKU_PUBLIC_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="SUDOKU_PUBLIC_URL must"):
        environment.public_url()


def test_mail_needs_the_public_url_and_a_sender(monkeypatch):
    monkeypatch.setenv("SUDOKU_EMAIL_URL", "smtps://me%40a.test:p%2Fw@mail.a.test")
    for site_url, missing in [("", "SUDOKU_PUBLIC_URL"), ("https://a.test", "SUDOKU_EMAIL_FROM")]:
        with pytest.raises(ImproperlyConfigured, match=f"needs {missing}"):
            environment.mail_server(site_url)
    monkeypatch.setenv("SUDOKU_EMAIL_FROM", "Sudoku <sudoku@a.test>")
    server = environment.mail_server("https://a.test")
    assert (server["user"], server["password"], server["port"]) == ("me@a.test", "p/w", 465)


def test_a_bad_mail_url_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("SUDOKU_EMAIL_URL", "imap://me:hunter2@a.test")
    with pytest.raises(ImproperlyConfigured, match="SUDOKU_EMAIL_URL must") as caught:
        environment.mail_server("https://a.test")
    assert "hunter2" not in str(caught.value)
