import gzip
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address

import pytest
from django.core.files.storage import storages
from django.core.management import CommandError, call_command
from django.templatetags.static import static

from sudokusite.cli import needs_tables, with_default_command
from sudokusite.server.address import Address, welcome
from sudokusite.server.prepare import collect_static_files
from sudokusite.storage import SiteStorage
from tests.servers import SUDOKUSITE, has_ended, site_environment, wait_until

pytestmark = pytest.mark.slow


def command(data_dir, *arguments, **settings):
    environment = site_environment(data_dir, **settings)
    return subprocess.run(
        [*SUDOKUSITE, *arguments], env=environment, capture_output=True, text=True, check=False
    )


def test_an_empty_folder_becomes_a_site_that_keeps_its_port_and_stops_cleanly(start_site, tmp_path):
    site = start_site(first_start=True).wait_until_ready()
    assert site.url in site.output
    assert "serve --host 0.0.0.0" in site.output
    assert "sudokusite createsuperuser" in site.output

    home = site.get("/").read().decode()
    stylesheet = re.search(r'/static/[^"]+\.[0-9a-f]{12}\.css', home).group()
    response = site.get(stylesheet, {"Accept-Encoding": "gzip"})
    assert "immutable" in response.headers["Cache-Control"]
    assert b"{" in gzip.decompress(response.read())

    second = command(tmp_path / "other", "--port", str(site.port))
    assert second.returncode == 1
    assert "the port is in use" in second.stderr
    assert site.stop() == 0


def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_server(start_site):
    site = start_site("--workers", "2").wait_until_ready()
    victim = site.process.children()[0]
    victim.kill()
    wait_until(lambda: len(set(site.process.children()) - {victim}) == 2)
    assert site.get("/").status == 200

    workers = site.process.children()
    site.process.kill()
    wait_until(lambda: all(map(has_ended, workers)))


def test_sigterm_lets_a_request_in_flight_finish(start_site):
    site = start_site(DJANGO_SETTINGS_MODULE="tests.hosting.slow_site").wait_until_ready()
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(lambda: site.get("/slow").read())
        wait_until(lambda: "Answering" in site.output or reply.done())
        assert site.stop() == 0
        assert reply.result() == b"finished"


def test_two_servers_can_start_at_once_on_an_empty_postgresql(start_site, postgres, tmp_path):
    url = postgres.create_database()
    folders = [tmp_path / name for name in "ab"]
    sites = [start_site(data_dir=each, first_start=True, DATABASE_URL=url) for each in folders]
    assert [site.wait_until_ready().get("/").status for site in sites] == [200, 200]


def test_an_admin_can_be_made_before_anything_else(tmp_path):
    arguments = ["createsuperuser", "--no-input", "--username", "ada", "--email", "a@example.com"]
    result = command(tmp_path, *arguments)
    assert result.returncode == 0, result.stderr


def test_a_damaged_database_is_named(tmp_path):
    damaged = tmp_path / "damaged.sqlite3"
    damaged.write_text("not a database" * 100)
    result = command(tmp_path, "--port", "0", DATABASE_URL=f"sqlite:///{damaged}")
    assert result.returncode == 1
    assert f"Could not prepare the database {damaged}" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("line", "migrates"),
    [
        ("createsuperuser", True),
        ("generate --level easy --save", True),
        ("generate --level easy", False),
        ("grade -", False),
        ("createsuperuser --help", False),
        ("--help", False),
        ("--port 9000", False),
        ("mistyped", False),
    ],
)
def test_only_commands_that_use_tables_migrate_first(line, migrates):
    assert needs_tables(with_default_command(line.split())) is migrates


@pytest.mark.parametrize("option", ["--port=-1", "--port=65536", "--workers=0"])
def test_an_option_out_of_range_is_named(option):
    with pytest.raises(CommandError, match=f"{option.split('=')[0]} must be from"):
        call_command("serve", option)


def test_only_a_network_address_gets_a_qr_code():
    on_network = welcome(Address(ip_address("192.168.1.20"), 8000))
    assert "open http://192.168.1.20:8000/ or scan" in on_network
    assert len(on_network.splitlines()) > 20
    assert "scan" not in welcome(Address(ip_address("127.0.0.1"), 8000))


@pytest.fixture
def scripts(settings, tmp_path):
    """Two modules that import each other, as the only static files."""
    folder = tmp_path / "source" / "js"
    folder.mkdir(parents=True)
    (folder / "a.js").write_text('import { b } from "./b.js";\n')
    (folder / "b.js").write_text('export const b = () => import("./a.js");\n')
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [folder.parent]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = dict(settings.STORAGES)  # Makes Django drop the storage that it holds.
    return folder


def test_collecting_hashes_the_paths_in_imports(scripts, settings):
    assert static("js/a.js") == "/static/js/a.js"
    collect_static_files()
    a, b = (storages["staticfiles"].stored_name(f"js/{name}.js") for name in "ab")
    assert re.fullmatch(r"js/b\.[0-9a-f]{12}\.js", b)
    assert f'from"./{b[3:]}"' in (settings.STATIC_ROOT / a).read_text()
    assert f'import("./{a[3:]}")' in (settings.STATIC_ROOT / b).read_text()


def test_collected_files_are_used_only_until_a_source_changes(scripts):
    collect_static_files()
    assert SiteStorage().is_current
    (scripts / "b.js").write_text("export const b = 2;\n")
    assert not SiteStorage().is_current
    assert SiteStorage().url("js/a.js") == "/static/js/a.js"
