"""Rules for the whole suite, and fixtures that start real servers."""

import os

import pytest

from tests.programs import find_program
from tests.servers import Postgres, Site, site_environment

pytest_plugins = ["tests.fixtures", "tests.browser.webkit"]


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "needs(*programs): skip unless these are installed, e.g. needs('qqwing')"
    )


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            if not find_program(program):
                pytest.skip(f"{program} is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip_in_ci((yield))


def _refuse_skip_in_ci(report):
    """CI installs everything, so a skip there is a test that has stopped checking."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip when CI=true. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    """A running PostgreSQL server. A test that stops it starts it again."""
    if not find_program("postgresql"):
        pytest.skip("postgresql is not installed")
    server = Postgres()
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.fixture
def start_site(tmp_path):
    """Start `serve` with these arguments and environment variables, and stop it afterwards."""
    sites = []

    def start(*arguments, data_dir=tmp_path / "data", **settings):
        log = tmp_path / f"serve-{len(sites)}.log"
        sites.append(Site(site_environment(data_dir, **settings), log, arguments))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()
