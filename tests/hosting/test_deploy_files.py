"""The files in deploy/ agree with each other and with the site. No test here needs Docker."""

import json
import re
import subprocess
import sys
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import yaml

from sudokusite.checks import VARIABLES
from sudokusite.server.workers import CONNECTIONS_PER_WORKER, GRACE_SECONDS
from tests.servers import ROOT


def read(name):
    return (ROOT / "deploy" / name).read_text(encoding="utf-8")


UNIT = dict(re.findall(r"(?m)^(\w+)=(.*)", read("sudokusite.service")))
SERVICES = yaml.safe_load(read("compose.yaml"))["services"]


def test_the_files_set_only_real_settings():
    text = "".join(map(read, ["sudokusite.env.example", "compose.yaml", "Dockerfile"]))
    assert set(re.findall(r"SUDOKU_\w+", text)) - VARIABLES == set()


def test_commands_run_as_the_service_does():
    folder = f"/var/lib/{UNIT['StateDirectory']}"
    assert f"\nSUDOKU_DATA_DIR={folder}\n" in read("sudokusite.env.example")
    assert {
        f"--uid={UNIT['User']}",
        f"--property=EnvironmentFile={UNIT['EnvironmentFile']}",
        f"--working-directory={folder}",
        UNIT["ExecStart"].split()[0],
    } <= set(read("sudokusite").split())


def test_the_limits_leave_room_for_every_connection_and_for_a_gentle_stop():
    nginx = dict(re.findall(r"(worker_\w+) (\d+);", read("nginx.conf")))
    limits = [UNIT["LimitNOFILE"], nginx["worker_connections"], nginx["worker_rlimit_nofile"]]
    limits += [SERVICES[name]["ulimits"]["nofile"] for name in ("site", "caddy")]
    assert min(map(int, limits)) >= 2 * CONNECTIONS_PER_WORKER
    waits = [UNIT["TimeoutStopSec"], SERVICES["site"]["stop_grace_period"].removesuffix("s")]
    assert min(map(int, waits)) > GRACE_SECONDS


def test_compose_publishes_only_caddy_and_has_no_default_password():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]
    assert SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"].startswith(
        "${POSTGRES_PASSWORD:?"
    )


def test_an_image_is_given_only_what_the_wheel_is_built_from():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project, hatch = pyproject["project"], pyproject["tool"]["hatch"]
    wheel = hatch["build"]["targets"]["wheel"]
    needed = [
        *("pyproject.toml", "requirements.lock", project["readme"], *project["license-files"]),
        *hatch["metadata"]["hooks"]["requirements_txt"]["files"],
        *wheel["packages"],
        *wheel["force-include"],
    ]
    rules = re.findall(r"(?m)^[^#].*", (ROOT / ".dockerignore").read_text(encoding="utf-8"))
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule[0] == "!"} == {Path(one).parts[0] for one in needed}


@pytest.mark.parametrize(("status", "exit_status"), [(200, 0), (503, 1)])
def test_the_images_health_check_follows_healthz(status, exit_status):
    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(status if self.path == "/healthz" else 404)
            self.end_headers()

    (command,) = re.findall(r"(?s)HEALTHCHECK.*?CMD (\[.*?\])\n", read("Dockerfile"))
    _, flag, code = json.loads(command)
    assert "'127.0.0.1', 8000" in code
    with HTTPServer(("127.0.0.1", 0), Site) as site:
        Thread(target=site.handle_request, daemon=True).start()
        code = code.replace("8000", str(site.server_port))
        done = subprocess.run([sys.executable, flag, code], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (exit_status, b"")
