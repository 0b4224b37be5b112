"""Rules for the whole suite, and fixtures that start real servers."""

import gc
import os

import pytest

from tests.prepared_data import prepared_environment
from tests.programs import find_program
from tests.servers import Postgres, Site, site_environment

pytest_plugins = [
    "tests.fixtures",
    "tests.listed_refusals",
    "tests.cluster",
    "tests.browser.webkit",
]

# A test that uses one of these starts a browser or a server, and is slow without saying so.
SLOW_FIXTURES = {"browser", "webkit", "start_site", "postgres"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


def pytest_configure(config):
    gc.set_threshold(50_000)
    config.addinivalue_line(
        "markers", "needs(*programs): skip unless these are installed, e.g. needs('qqwing')"
    )
    config.addinivalue_line("markers", "slow: run only with --all, or when its path is given")
    config.addinivalue_line("markers", "quick: always run, although it starts a browser or server")


@pytest.hookimpl(tryfirst=True)  # Before `-m` reads the marks.
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) and not item.get_closest_marker("quick"):
            item.add_marker(pytest.mark.slow)
    if not config.getoption("all") and not config.getoption("file_or_dir"):
        config.hook.pytest_deselected(
            items=[one for one in items if one.get_closest_marker("slow")]
        )
        items[:] = [one for one in items if not one.get_closest_marker("slow")]


def pytest_collection_finish():
    # What is imported by now stays to the end, so the collector need not search it again.
    gc.freeze()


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
    """Start `serve` with these arguments and environment variables, and stop it afterwards.

    Unless it is to be a `first_start`, a new data folder is a copy of a prepared one.
    """
    sites = []

    def start(*arguments, data_dir=tmp_path / "data", first_start=False, **settings):
        log = tmp_path / f"serve-{len(sites)}.log"
        environment = site_environment if first_start else prepared_environment
        sites.append(Site(environment(data_dir, **settings), log, arguments))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()
