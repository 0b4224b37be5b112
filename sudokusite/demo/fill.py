"""Fills an empty database with synthetic players and their history, all or nothing."""

from collections.abc import Iterable, Iterator
from random import Random

from django.db import transaction
from django.db.models import Exists, OuterRef
from tqdm import tqdm

from accounts.models import Player, User
from clubs.models import Club
from games.models import Game, LevelName
from ratings.fit import refit
from solves.models import Seen, Status
from solves.play.start import GAMES_TO_JUDGE_A_LEVEL
from sudokusite.bulk import loading
from sudokusite.demo.classes import make_class
from sudokusite.demo.clubs import (
    contest_solves,
    make_clubs,
    plan_contest,
    play_contests,
    post_and_react,
)
from sudokusite.demo.collections import make_collections
from sudokusite.demo.games import Shelf
from sudokusite.demo.ledger import FIELDS, Ledger
from sudokusite.demo.people import PREFIX, Day, make_people, recent_days
from sudokusite.demo.plays import Crowd
from sudokusite.demo.samples import (
    OFFLINE_LEVELS,
    cast_votes,
    change_rules,
    file_reports,
    play_drills,
    play_offline,
    relax_some,
    review_games,
)

# Move logs are ten times the size of the rest, so only the latest solves have them.
LOGGED_SOLVES = 20_000
# A smaller demo spends none of its few solves on offline games or contests.
SOLVES_FOR_OFFLINE = 500
# About a sixth of all solves are dealt at the most popular level, five to a game.
SOLVES_A_GAME_AT_A_LEVEL = 30


class NotEmpty(Exception):
    """Names what the database already holds."""


@transaction.atomic
def fill(players: int, solves: int, days: int, seed: str, password: str) -> None:
    _require_empty()
    calendar, shelf = recent_days(days), Shelf()
    opened = calendar[0].start
    # As many as dealing would make at a popular level, and enough for keen players.
    to_judge = min(GAMES_TO_JUDGE_A_LEVEL, solves // SOLVES_A_GAME_AT_A_LEVEL)
    count = min(400, max(to_judge, 2 * solves // players, min(players, 40)))
    games = shelf.stock(count, [day.date for day in calendar], opened, seed)
    _watch(games, "game", shelf.size(count, days))
    people = make_people(players, password, opened, Random(f"people:{seed}"))
    crowd = Crowd(people, shelf, Random(f"plays:{seed}"))
    offline = len(OFFLINE_LEVELS) if solves >= SOLVES_FOR_OFFLINE else 0
    in_contests = contest_solves(people) if offline else 0
    online = solves - offline - in_contests
    with loading(*FIELDS):
        ledger = Ledger(shelf.dailies, Random(f"moves:{seed}"))
        _watch(_live(crowd, calendar, online, ledger), "solve", online)
        ledger.close()
    Game.objects.filter(Exists(Seen.objects.filter(game=OuterRef("pk")))).update(played=True)
    stock = [game for games in shelf.dealable.values() for game in games]
    Game.objects.bulk_update([*stock, *shelf.others], ["deals_wanted"], batch_size=500)
    change_rules(opened)
    relax_some()
    if offline:
        play_offline(Player.objects.get(pk=people[0].id), opened, seed)
    make_clubs(people, shelf.dealable[LevelName.MEDIUM], opened, Random(f"clubs:{seed}"))
    make_collections(people, shelf.dealable[LevelName.EASY], opened)
    club = Club.objects.earliest("pk")
    post_and_react(club)
    if in_contests:
        play_contests(club, calendar[-1].start, seed)
    plan_contest(club, seed)
    refit()
    cast_votes(Random(f"votes:{seed}"))
    play_drills(review_games(), Random(f"drills:{seed}"))
    file_reports(people, calendar[-1].start)
    make_class(people)


def _require_empty() -> None:
    """Admins may be there already, and so may games."""
    found = {
        "players": Player.objects.exclude(user__is_staff=True),
        "games that were played or seen": Seen.objects.all(),
        "clubs": Club.objects.all(),
        f"names that begin with “{PREFIX}”": User.objects.filter(name_key__startswith=PREFIX),
    }
    for what, rows in found.items():
        if rows.exists():
            raise NotEmpty(what)


def _live(crowd: Crowd, calendar: list[Day], solves: int, ledger: Ledger) -> Iterator[None]:
    """Spreads the solves evenly over the days, and yields after each one."""
    left = solves
    for position, day in enumerate(calendar):
        quota, last = left // (len(calendar) - position), day is calendar[-1]
        ledger.open_day(day)
        # A challenge's ghost needs the sender's moves.
        for play in crowd.play(day, quota, last=last, challenging=left <= LOGGED_SOLVES):
            ledger.add(play, logged=left <= LOGGED_SOLVES)
            if play.status == Status.SOLVED:
                left -= 1
                yield


def _watch(steps: Iterable[object], unit: str, total: int) -> None:
    for _ in tqdm(steps, f"Making {unit}s", total, unit=unit, disable=None, delay=0.3):
        pass
