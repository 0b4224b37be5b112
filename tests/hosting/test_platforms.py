"""ARM and Windows, as near as another machine can come: their markers, imports and adapters."""

import os
import socket
from types import SimpleNamespace

import psutil
import pytest
from packaging.requirements import Requirement

from sudokusite.server.address import network_ips
from tests.hosting.players import Game
from tests.servers import ROOT

WIFI = ("Wi-Fi", "3C-22-FB-01-02-03")


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "has_wheel"),
    [
        ("linux", "x86_64", "6.1.0-18-amd64", True),
        ("linux", "aarch64", "6.8.0-1012-aws", True),
        ("darwin", "arm64", "24.1.0", True),
        ("darwin", "x86_64", "22.6.0", True),
        ("win32", "AMD64", "11", True),
        ("linux", "armv7l", "6.6.31+rpt-rpi-v7", False),
        ("linux", "armv6l", "6.1.21+", False),
        ("linux", "aarch64", "6.6.31+rpt-rpi-v8", False),
        ("linux", "i686", "6.1.0-18-686", False),
        ("win32", "ARM64", "11", False),
    ],
)
def test_psycopgs_binary_is_asked_for_only_where_it_exists(system, machine, kernel, has_wheel):
    platform = {"sys_platform": system, "platform_machine": machine, "platform_release": kernel}
    lines = (ROOT / "requirements-site.txt").read_text().splitlines()
    listed = [Requirement(line) for line in lines if line.startswith("psycopg")]
    wanted = [one for one in listed if not one.marker or one.marker.evaluate(platform)]
    assert any("binary" in one.extras for one in wanted) == has_wheel


def psycopg_that_raises(folder, error):
    (folder / "psycopg.py").write_text(f"raise {error}")
    return {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}


def test_sqlite_needs_no_psycopg(copy_site, start_site, tmp_path):
    without = psycopg_that_raises(tmp_path, "ModuleNotFoundError(name='psycopg')")
    site = start_site(data_dir=copy_site(tmp_path / "data"), **without).wait_until_ready()
    assert Game(site, "Ada").save() == 200


@pytest.mark.parametrize(
    ("error", "missing"),
    [
        ("ModuleNotFoundError(name='psycopg')", "lacks the package psycopg"),
        ("ImportError('no pq wrapper available')", "apt install libpq5"),
    ],
)
def test_postgresql_without_its_driver_says_what_to_install(command, tmp_path, error, missing):
    without = psycopg_that_raises(tmp_path, error)
    result = command("migrate", DATABASE_URL="postgres:///sudoku", **without)
    (line,) = result.stderr.splitlines()
    assert missing in line


@pytest.mark.parametrize(
    "real",
    [
        (*WIFI, "192.168.1.20"),
        (*WIFI, "10.0.0.20"),
        ("以太网", "3C-22-FB-01-02-04", "172.20.10.2"),
        ("vEthernet (External)", "3C-22-FB-01-02-05", "10.1.2.3"),
    ],
)
def test_the_real_network_comes_before_every_virtual_one(monkeypatch, real):
    adapters = [
        ("VirtualBox Host-Only Network", "", "192.168.99.7"),
        ("Ethernet 2", "0A-00-27-00-00-0C", "192.168.57.1"),
        ("VMware Network Adapter VMnet8", "00-50-56-C0-00-08", "192.168.80.1"),
        ("Ethernet 3", "00-50-56-C0-00-01", "192.168.81.1"),
        ("vEthernet (Default Switch)", "00-15-5D-01-02-03", "192.168.144.17"),
        ("vEthernet (WSL (Hyper-V firewall))", "00-15-5D-01-02-04", "172.28.96.1"),
        ("vEthernet (Lab)", "00-15-5D-01-02-05", "192.168.200.1"),
        ("Local Area Connection", "00-FF-12-34-56-78", "192.168.255.6"),
        ("Local Area Connection* 10", "3E-22-FB-01-02-03", "192.168.137.1"),
        ("OpenVPN Data Channel Offload", "", "10.8.0.6"),
        ("Office", "", "192.168.2.5"),
        ("Tailscale", "", "100.101.102.103"),
        ("ZeroTier One [8056c2e21c000001]", "02-11-22-33-44-55", "192.168.192.9"),
        ("docker0", "02:42:ac:11:00:01", "172.17.0.1"),
        real,
    ]
    addresses = {
        name: [
            SimpleNamespace(family=psutil.AF_LINK, address=hardware),
            SimpleNamespace(family=socket.AF_INET, address=ip),
        ]
        for name, hardware, ip in adapters
    }
    states = dict.fromkeys(addresses, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    found = network_ips()
    assert (str(found[0]), len(found)) == (real[-1], len(adapters))
