"""Makes the docs' pictures, from a scratch site with synthetic players."""

from argparse import ArgumentParser
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from playwright.sync_api import Browser, Page, StorageState

from games.engine.generator import generate
from tests.browser.board import Board
from tests.browser.own import OwnPage
from tests.photos.drawing import photo_of
from tests.scratch_site import chromium, running_site
from tests.servers import ROOT

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DARK_PHONE = PHONE | {"color_scheme": "dark"}
DESKTOP = {"viewport": {"width": 1200, "height": 720}}
PLAYER = {"login": "demo_fox", "password": "nine little boxes"}
CURATOR = PLAYER | {"login": "demo_curator"}
# Letter the pages as a phone would, where its fonts are installed. Notes keep their fixed width.
PHONE_FONTS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`:root {
        --font: Roboto, Inter, system-ui, sans-serif !important;
        --font-heading: Charter, "Noto Serif", serif !important;
    }`);
    document.adoptedStyleSheets.push(sheet);
}"""
# The game's clock is running, so hold what it shows: every run then gives the same pictures.
HOLD_CLOCK = """node => {
    const hold = () => {
        const held = node.textContent.replace(/\\d+:\\d\\d/, "4:12");
        if (node.textContent !== held) node.textContent = held;
    };
    new MutationObserver(hold).observe(node, {childList: true, characterData: true, subtree: true});
    hold();
}"""


def attempt_id(page: Page, level: str, variant: str = "classic") -> int:
    """The player's latest of that kind."""
    attempts = page.request.get(f"/api/v1/attempts/?variant={variant}").json()["results"]
    return int(max(each["id"] for each in attempts if each["level"] == level))


def home(page: Page) -> None:
    page.goto("/")
    page.locator(".lead-words .muted").evaluate(HOLD_CLOCK)


def play(page: Page) -> Board:
    board: Board = Board.open(page, f"/play/{attempt_id(page, 'medium')}/")
    if not board.notes(board.blanks()[0]):
        board.press("Menu")
        board.press("Fill in all notes")
        board.wait_until_saved()
    board.tap_cell(next(cell for cell in range(40, 81) if board.read()[cell] != "0"))
    page.get_by_role("timer").evaluate(HOLD_CLOCK)
    return board


def hint(page: Page) -> None:
    board = play(page)
    for button in ("Hint", "Use help", "Show why"):
        board.press(button)


def finish(page: Page) -> None:
    page.goto(f"/result/{attempt_id(page, 'easy')}/")


def killer(page: Page) -> None:
    board = Board.open(page, f"/play/{attempt_id(page, 'easy', 'killer')}/")
    board.tap_cell(next(cell for cell in board.blanks() if cell >= 40))
    page.get_by_role("timer").evaluate(HOLD_CLOCK)


def review(page: Page) -> None:
    page.goto(f"/review/{attempt_id(page, 'hard')}/")
    page.get_by_role("button", name="Stuck for").first.tap()


def photo(page: Page) -> None:
    puzzle = generate("medium", "newspaper").puzzle
    smudged = next(cell for cell in range(30, 81) if puzzle[cell] != "0")
    picture = photo_of(puzzle, tilt=0.15, turn=6, shadow=True, smudge=(smudged,))
    OwnPage.open(page).choose_picture(picture)


def admin(path: str) -> Callable[[Page], object]:
    return lambda page: page.goto(f"/admin/{path}")


class Picture(NamedTuple):
    name: str
    device: dict[str, Any]
    show: Callable[[Page], object]
    account: dict[str, str] = PLAYER


# In this order: the hint unranks the game that the pictures before it show.
PICTURES = [
    Picture("home", PHONE, home),
    Picture("finish", PHONE, finish),
    Picture("play", PHONE, play),
    Picture("play-dark", DARK_PHONE, play),
    Picture("desktop", DESKTOP, play),
    Picture("hint", PHONE, hint),
    Picture("killer", PHONE, killer),
    Picture("photo", PHONE, photo),
    Picture("review", PHONE, review),
    Picture("admin-dashboard", DESKTOP, admin("games/level/dashboard/"), CURATOR),
    Picture("admin-queue", DESKTOP, admin("ratings/gameestimate/"), CURATOR),
    Picture("admin-solves", DESKTOP, admin("solves/attempt/"), CURATOR),
]


def log_in(browser: Browser, url: str, account: dict[str, str]) -> StorageState:
    with browser.new_context(base_url=url) as context:
        page = context.new_page()
        page.goto("/accounts/login/")
        for field, value in account.items():
            page.locator(f"[name={field}]").fill(value)
        page.keyboard.press("Enter")
        page.wait_for_url("/")
        return context.storage_state()


def take(browser: Browser, url: str, picture: Picture) -> bytes:
    with browser.new_context(
        base_url=url,
        locale="en-US",
        device_scale_factor=2,
        reduced_motion="reduce",
        storage_state=log_in(browser, url, picture.account),
        service_workers="block",
        **picture.device,
    ) as context:
        context.add_init_script(PHONE_FONTS)
        page = context.new_page()
        picture.show(page)
        page.wait_for_load_state("networkidle")
        return page.screenshot(animations="disabled")


def save_small(png: bytes, path: Path) -> None:
    """Flat colours lose little to a palette, which takes a third of the space."""
    image = Image.open(BytesIO(png)).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs" / "images")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    settings = {"SUDOKU_PUBLIC_URL": "http://sudoku.example", "SUDOKU_TIME_ZONE": "UTC"}
    with (
        running_site("--workers", "1", fill="tools.scenery.fill", **settings) as site,
        chromium() as browser,
    ):
        for picture in PICTURES:
            path = folder / f"{picture.name}.png"
            save_small(take(browser, site.url, picture), path)
            print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
