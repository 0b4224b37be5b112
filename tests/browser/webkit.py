"""WebKit, the engine of Safari, as WebKitGTK on a virtual screen and driven by Selenium."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from tests.programs import find_program

TIMEOUT_SECONDS = 30
# Asking WebKit for every element's role is slow, so only these are asked.
TAGS_WITH_ROLE = {"button": "button", "link": "a", "heading": "h1, h2, h3", "dialog": "dialog"}
# WebKit's driver fails when it is asked for the name of an element that is not on show.
FIND_SHOWN = """
const found = [...document.querySelectorAll(arguments[0])];
return found.filter((element) => element.checkVisibility({ visibilityProperty: true }));
"""
IS_UNCOVERED = """
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


class WebKitPage:
    """`driver` is Selenium's own, for whatever else a test needs."""

    def __init__(self, driver, base_url):
        self.driver = driver
        self.base_url = base_url

    def goto(self, path):
        self.driver.get(self.base_url + path)

    def wait_until(self, condition):
        """Returns the condition's first true value."""
        ignored = [StaleElementReferenceException]
        waiting = WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.05, ignored)
        return waiting.until(lambda _: condition())

    def press(self, element):
        """Presses with the mouse, once no shield against second taps covers the element."""
        self.wait_until(lambda: self.driver.execute_script(IS_UNCOVERED, element))
        ActionChains(self.driver, duration=0).click(element).perform()

    def all_by_role(self, role):
        selector = ", ".join(filter(None, [f"[role={role}]", TAGS_WITH_ROLE.get(role)]))
        return self.driver.execute_script(FIND_SHOWN, selector)

    def by_role(self, role, name=""):
        """Waits for an element on show whose name, as WebKit computes it, starts with `name`."""

        def matches(element):
            return element.accessible_name.startswith(name) and element.aria_role == role

        return self.wait_until(lambda: next(filter(matches, self.all_by_role(role)), None))


@contextmanager
def virtual_screen():
    """Gives the value for DISPLAY. Xvfb picks a free number, and prints it once it is ready."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@pytest.fixture
def webkit(live_server, tmp_path, monkeypatch):
    """A new WebKit with no cookies, on the live server."""
    for program in ("WebKitWebDriver", "Xvfb"):
        if not find_program(program):
            pytest.skip(f"{program} is not installed; Debian has webkit2gtk-driver and xvfb")
    # Given a driver's path, Selenium looks for none. This also forbids it to download one.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with virtual_screen() as display:
        variables = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "LANGUAGE": "en",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "XDG_DATA_HOME": str(tmp_path / "share"),
            # With no graphics card, compositing is done in software and slows every click.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        log = str(tmp_path / "webkit.log")
        service = WebKitGTKService(find_program("WebKitWebDriver"), log_output=log, env=variables)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            yield WebKitPage(driver, live_server.url)
