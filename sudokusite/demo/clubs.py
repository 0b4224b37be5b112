"""Made-up clubs, and the first one's contests: a past one with its rematch, and a coming one."""

from datetime import datetime, timedelta
from operator import attrgetter
from random import Random

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club, Membership, Reaction
from contests.ending import settle
from contests.models import Contest, Entrant
from contests.secrecy import follow
from games.engine.generator import PATIENCE, generate
from games.models import CODE_ALPHABET, CODE_LENGTH, Game, LevelName, Variant
from games.stock import site_rules, store
from solves.board import Move
from solves.logs import store_whole_log
from solves.models import MILLISECOND, Attempt, Seen, Source, Status
from solves.signals import solve_recorded
from sudokusite.demo.people import Person

KINDS = ("family", "office", "class", "book club", "commuters")
ACCOUNTS_A_CLUB = 50

ROUNDS = 2
PLAYERS = 5
BETWEEN_ROUNDS = timedelta(minutes=25)
MS_A_DIGIT = (5000, 12_000)


def make_clubs(people: list[Person], games: list[Game], made: datetime, random: Random) -> None:
    """The first player owns a club of the keenest players, and is a member of one more."""
    first, *others = (person for person in people if person.listed)
    keenest = sorted(others, key=attrgetter("attempts"), reverse=True)
    circles = [[first, *keenest[:11]]]
    if others:
        circles.append([*keenest[:12:2], first])
    circles += [
        random.sample(others, random.randint(3, 25)) for _ in range(len(others) // ACCOUNTS_A_CLUB)
    ]
    for number, members in enumerate(circles):
        name = f"Demo {KINDS[number % len(KINDS)]} {number + 1}"
        club = Club.objects.create(name=name, created_at=made)
        club.assignments.create(game=random.choice(games), created_at=made)
        Membership.objects.bulk_create(
            Membership(club=club, player_id=member.id, is_owner=place == 0, joined_at=made)
            for place, member in enumerate(members)
        )


def post_and_react(club: Club) -> None:
    """The owner posts the latest solve of another member, and praises it."""
    owner = club.memberships.get(is_owner=True)
    others = club.memberships.exclude(pk=owner.pk).values("player")
    solves = Attempt.objects.counted().filter(player__in=others)
    if solve := solves.order_by("finished_at", "pk").last():
        owner.posts.create(game=solve.game)
        Reaction.objects.create(member=owner, solve=solve, kind=Reaction.Kind.WELL_DONE)


def contest_solves(people: list[Person]) -> int:
    """How many solves `play_contests` adds."""
    return ROUNDS * min(PLAYERS, sum(person.listed for person in people))


def play_contests(club: Club, start: datetime, seed: str) -> None:
    """They are over within an hour of `start`."""
    random, previous = Random(f"contests:{seed}"), None
    for number in range(ROUNDS):
        contest = _make(club, start + number * BETWEEN_ROUNDS, f"{seed}:{number}", previous)
        players = Player.objects.filter(pk__in=contest.entrants.values("player"))
        for player in players.order_by("pk"):
            entrant = contest.entrants.get(player=player)
            if previous:
                before = previous.entrants.get(player=player)
                entrant.points_before = before.points_before + before.points
            entrant.attempt = _solve(contest, player, random.randint(*MS_A_DIGIT), random)
            entrant.save()
        Game.objects.filter(pk=contest.game_id).update(played=True)
        settle(contest)
        for attempt in Attempt.objects.filter(game=contest.game_id).order_by("finished_at"):
            solve_recorded.send(Attempt, attempt=attempt)
        previous = contest


def plan_contest(club: Club, seed: str) -> None:
    start = (timezone.now() + timedelta(days=2)).replace(minute=0, second=0, microsecond=0)
    _make(club, start, f"{seed}:coming")


def _make(club: Club, start: datetime, seed: str, previous: Contest | None = None) -> Contest:
    random, made = Random(f"contest:{seed}"), min(start, timezone.now())
    rules = site_rules(Variant.CLASSIC)
    generated = generate(LevelName.EASY, f"demo:{seed}:contest", rules, PATIENCE)
    game = store(generated, Game.Status.RESERVED)[0]
    members = list(club.memberships.values_list("player", flat=True)[:PLAYERS])
    contest = Contest.objects.create(
        code=_code(random),
        host_id=members[0],
        club=club,
        members_only=True,
        level_id=game.level_id,
        game=game,
        previous=previous,
        created_at=made,
        starts_at=start,
    )
    if previous:
        contest.series, contest.round = previous.series, previous.round + 1
        contest.save(update_fields=["series", "round"])
    game.code, game.created_at = _code(random), made
    game.save(update_fields=["code", "created_at"])
    follow(contest)
    Entrant.objects.bulk_create(
        Entrant(contest=contest, player_id=member, joined_at=made) for member in members
    )
    return contest


def _code(random: Random) -> str:
    return "".join(random.choices(CODE_ALPHABET, k=CODE_LENGTH))


def _solve(contest: Contest, player: Player, ms_a_digit: int, random: Random) -> Attempt:
    game, start = contest.game, contest.created_at
    blanks = [cell for cell, given in enumerate(game.puzzle) if given == "0"]
    random.shuffle(blanks)
    moves: list[Move] = [
        {"cell": cell, "digit": int(game.answer[cell]), "t": step * ms_a_digit}
        for step, cell in enumerate(blanks, 1)
    ]
    elapsed_ms = len(blanks) * ms_a_digit
    end = start + elapsed_ms * MILLISECOND
    Seen.objects.create(player=player, game=game, at=start)
    attempt = Attempt.objects.create(
        player=player,
        game=game,
        level_id=game.level_id,
        source=Source.CONTEST,
        day=timezone.localdate(start),
        status=Status.SOLVED,
        board=game.answer,
        revision=1,
        change_count=len(moves),
        clock_ms=elapsed_ms,
        started_at=start,
        clock_at=end,
        active_at=end,
        finished_at=end,
    )
    store_whole_log(attempt, "demo", moves)
    return attempt
