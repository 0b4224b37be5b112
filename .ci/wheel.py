"""Plays a game through an installed `sudokusite`. Run it with that installation's Python."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

COMMAND = str(Path(sys.executable).with_name("sudokusite"))


def fetch(url: str, body: object = None, **headers: str) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    request = Request(url, data, {"Content-Type": "application/json", **named})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        content: bytes = response.read()
    return content


def require(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"The installed site failed: {what}")


def play(site: str) -> None:
    def call(path: str, body: object = None, **headers: str) -> Any:
        return json.loads(fetch(f"{site}/api/v1/{path}", body, **headers))

    home = fetch(f"{site}/", Accept_Language="zh-CN").decode()
    require("排行榜" in home, "the home page is not translated")
    for path in re.findall(r'"(/static/[^"]+)"', home):
        require(fetch(site + path), f"{path} is empty")
    token = call("auth/register/", {"username": "demo", "password": "nine little boxes"})["token"]
    auth = {"Authorization": f"Bearer {token}"}
    call("attempts/", {"practice": "jellyfish"}, **auth)
    attempt = call("attempts/", {"level": "hard"}, **auth)
    graded = subprocess.check_output(
        [COMMAND, "grade", "-", "--json"], input=attempt["puzzle"].encode()
    )
    answer = json.loads(graded)["answer"]
    blanks = [cell for cell, digit in enumerate(attempt["puzzle"]) if digit == "0"]
    moves = [{"cell": cell, "digit": int(answer[cell]), "t": cell} for cell in blanks]
    last = {"revision": 0, "batch": "all", "moves": moves, "board": answer}
    call(f"attempts/{attempt['id']}/finish/", last, **auth)
    names = [row["username"] for row in call("leaderboards/hard/")["results"]]
    require(names == ["demo"], "the solve is not on the leaderboard")


def main() -> None:
    command = [COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout or ())
            address = next(filter(None, found), None)
            if address is None:
                sys.exit("The installed site did not start.")
            play(address[0])
        finally:
            server.terminate()
    require(not list(Path(sys.prefix).rglob("db.sqlite3")), "its data is inside the package")
    print(f"Played a game through {COMMAND}")


if __name__ == "__main__":
    main()
