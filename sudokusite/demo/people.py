"""Made-up players: their accounts, how each one plays, and on which days."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import Player, User, record_skeletons
from accounts.names import name_key
from games.dailies import start_of
from games.models import Game, LevelName
from solves.models import MILLISECOND

PREFIX = "demo-"
NAMES = (
    *("ada", "bruno", "小明", "dara", "Émile", "farah", "gus", "hana", "ivo", "美玲"),
    *("kofi", "lena", "mateo", "noor", "olga", "priya", "quinn", "ren", "søren", "tomás"),
)
LEAVER_EVERY = 40
ACCOUNTS_A_GUEST = 20

HOUR_MS = 3_600_000


@dataclass(eq=False, slots=True)
class Person:
    id: int
    listed: bool
    # How long they take, and how often they play, beside a typical player's 1.
    slowness: float
    keenness: float
    # Drawn from evenly, so the favourite is in it several times.
    levels: list[str]
    active: bool = True
    attempts: int = 0
    # One bit for each game, by its id.
    seen: int = 0
    last_game: Game | None = None

    def has_seen(self, game: Game) -> bool:
        return bool(self.seen >> game.id & 1)

    def see(self, game: Game) -> None:
        self.seen |= 1 << game.id


def username(number: int) -> str:
    lap, position = divmod(number, len(NAMES))
    return f"{PREFIX}{NAMES[position]}{lap or ''}"


def make_people(accounts: int, password: str, joined: datetime, random: Random) -> list[Person]:
    """The accounts, then a few guests. Only the first has the password, and none plays more."""
    unusable = make_password(None)
    users = [
        User(username=name, name_key=name_key(name), password=unusable, date_joined=joined)
        for name in map(username, range(accounts))
    ]
    users[0].set_password(password)
    User.objects.bulk_create(users, batch_size=1000)
    record_skeletons(users)
    owners = [*users, *[None] * (accounts // ACCOUNTS_A_GUEST)]
    players = [Player(user=user, created_at=joined) for user in owners]
    for player in players[LEAVER_EVERY:accounts:LEAVER_EVERY]:
        player.left_leaderboards = True
    Player.objects.bulk_create(players, batch_size=1000)
    people = [_person(player, random) for player in players]
    people[0].keenness = max(person.keenness for person in people)
    return people


def _person(player: Player, random: Random) -> Person:
    favourite = random.choices(LevelName.values, weights=(5, 5, 3, 2, 1))
    return Person(
        id=player.pk,
        listed=player.is_listed,
        slowness=random.lognormvariate(0, 0.35),
        keenness=random.lognormvariate(0, 0.7) * (0.3 if player.is_guest else 1),
        levels=[*LevelName.values, *favourite * 4],
    )


@dataclass(frozen=True)
class Day:
    date: date
    start: datetime
    # Until the next midnight, or until now.
    length_ms: int

    @property
    def longest_ms(self) -> int:
        """No attempt takes longer, so that each is over within its day."""
        return min(2 * HOUR_MS, self.length_ms * 3 // 4)


def recent_days(count: int) -> list[Day]:
    """Up to today, or to yesterday while today is too young to hold a slow solve."""
    now = timezone.now()
    today = timezone.localdate(now)
    days = [_day(today - timedelta(days=ago), now) for ago in range(count, -1, -1)]
    return days[1:] if days[-1].length_ms >= HOUR_MS else days[:-1]


def _day(day: date, now: datetime) -> Day:
    start, end = start_of(day), min(now, start_of(day + timedelta(days=1)))
    return Day(day, start, (end - start) // MILLISECOND)
