"""A real server from the outside: its API over loopback, and its database by SQL."""

import json
import secrets
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import psycopg

from tests.servers import PATIENCE_SECONDS


def call(port, path, body=None, token=None):
    """POST the body, or GET if there is none. Returns the status, and the JSON unless a 5xx."""
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, f"/api/v1/{path}", content, headers)
        response = connection.getresponse()
        reply = response.read()
    return response.status, json.loads(reply) if response.status < 500 else reply


def register(port, name):
    """Returns the new account's token."""
    account = {"username": name, "password": secrets.token_urlsafe()}
    status, reply = call(port, "auth/register/", account)
    assert status == 201, reply
    return reply["token"]


def query(environment, sql):
    """Commit one statement in the database of the site that has this environment."""
    if url := environment.get("DATABASE_URL"):
        connection = psycopg.connect(url, autocommit=True)
    else:
        file = Path(environment["SUDOKU_DATA_DIR"], "db.sqlite3")
        connection = sqlite3.connect(file, timeout=PATIENCE_SECONDS, isolation_level=None)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []
