"""A few of each made-up thing that follows from play: drills, offline games, reports and votes."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from curation.models import Complaint, Report, RuleChange
from curation.rule_history import as_json
from games.engine.drills import ELIMINATE, PLACE, drill_position, first_step
from games.engine.generator import PATIENCE, generate
from games.engine.techniques import TECHNIQUES
from games.models import CODE_ALPHABET, CODE_LENGTH, Game, LevelName, Variant
from games.stock import site_rules, store
from progress.findings import record
from progress.models import DRILLS_A_ROUND, Drill, DrillOutcome, DrillRound
from progress.reviews import review_of
from ratings.estimates import to_log
from ratings.models import Verdict, Vote
from ratings.store import load_statistics
from solves.models import MILLISECOND, Attempt, CompactLog, Status, Ticket, Unranked
from solves.offline import OfflinePlay, receive
from sudokusite.demo.people import Person
from sudokusite.demo.plays import VARIANT_PACES

REVIEWS_A_LEVEL = 6
HELPED_A_LEVEL = 2
SHARE_RIGHT = 0.7

OFFLINE_LEVELS = (LevelName.EASY, LevelName.MEDIUM)
MS_A_DIGIT = 8000

TEXTS = ("A made-up report, to try moderation on.", "")

LATEST_ATTEMPTS = 50_000
SHARE_WHO_VOTE = 0.25
# In log time, either side of what is usual at the level.
FEELS_RIGHT = 0.5


def review_games() -> list[Attempt]:
    """This also keeps their missed steps, and the times that the curator's dashboard shows."""
    has_log = Exists(CompactLog.objects.filter(attempt=OuterRef("pk")))
    latest = Attempt.objects.solved().filter(has_log).select_related("game").order_by("-pk")
    reviewed = []
    for level in LevelName:
        helped = list(latest.filter(level=level, helped=True)[:HELPED_A_LEVEL])
        unaided = latest.filter(level=level, helped=False)[: REVIEWS_A_LEVEL - len(helped)]
        reviewed += [*helped, *unaided]
    for attempt in reviewed:
        record(attempt, review_of(attempt))
    return reviewed


def play_drills(attempts: Iterable[Attempt], random: Random) -> None:
    """After each game, its player drills the hardest technique that it needed."""
    for attempt in attempts:
        if attempt.game.hardest in TECHNIQUES:
            when = attempt.active_at
            played = DrillRound.objects.create(
                player_id=attempt.player_id,
                technique=attempt.game.hardest,
                started_at=when,
                finished_at=when,
            )
            numbers = range(1, DRILLS_A_ROUND + 1)
            Drill.objects.bulk_create(_drill(played, number, when, random) for number in numbers)


def _drill(played: DrillRound, number: int, when: datetime, random: Random) -> Drill:
    position = drill_position(played.technique, random.getrandbits(32))
    step = first_step(position)
    cell, digit = (step.placements or step.eliminations)[0]
    answer = {"kind": PLACE if step.placements else ELIMINATE, "cell": cell, "digit": digit}
    is_right = random.random() < SHARE_RIGHT
    return Drill(
        round=played,
        number=number,
        puzzle=position.puzzle,
        grid=position.grid,
        candidates=position.candidates,
        outcome=DrillOutcome.RIGHT if is_right else DrillOutcome.SHOWN,
        answer=answer if is_right else None,
        served_at=when,
        answered_at=when,
    )


def relax_some() -> None:
    """Half of the games with help, which were unranked anyway, become relaxed ones."""
    helped = Attempt.objects.filter(unranked_reason=Unranked.HELP).alias(half=F("pk") % 2)
    helped.filter(half=0).update(relaxed=True, unranked_reason=Unranked.RELAXED)


def play_offline(player: Player, start: datetime, seed: str) -> None:
    """Adds a solve for each of `OFFLINE_LEVELS`, by the way that a device's games arrive."""
    random, issued_at = Random(f"offline:{seed}"), start
    for level in OFFLINE_LEVELS:
        rules = site_rules(Variant.CLASSIC)
        generated = generate(level, f"demo:{seed}:offline", rules, PATIENCE)
        game = store(generated, Game.Status.OFFLINE)[0]
        code = "".join(random.choices(CODE_ALPHABET, k=CODE_LENGTH))
        Game.objects.filter(pk=game.pk).update(code=code, created_at=issued_at)
        ticket = Ticket.objects.create(player=player, game=game, issued_at=issued_at)
        blanks = [cell for cell, given in enumerate(game.puzzle) if given == "0"]
        random.shuffle(blanks)
        moves = [
            {"cell": cell, "digit": int(game.answer[cell]), "t": step * MS_A_DIGIT}
            for step, cell in enumerate(blanks, 1)
        ]
        elapsed_ms = len(blanks) * MS_A_DIGIT
        play = OfflinePlay(
            ticket.token, "demo", Status.SOLVED, game.answer, moves, start, elapsed_ms
        )
        receive(player, play)
        start += elapsed_ms * MILLISECOND


def file_reports(people: list[Person], made: datetime) -> None:
    """The first two accounts report the last one's name, a fast time and a club."""
    accounts = [person.id for person in people if person.listed]
    reporters = accounts[: len(TEXTS)]
    if len(accounts) == len(reporters):
        return
    player = Player.objects.get(pk=accounts[-1])
    solve = Attempt.objects.counted().filter(player=player).order_by("clock_ms", "pk").first()
    reports = [
        Report(kind=Report.Kind.NAME, player=player),
        Report(kind=Report.Kind.CLUB, club=Club.objects.earliest("pk")),
    ]
    if solve:
        reports.append(Report(kind=Report.Kind.TIME, solve=solve))
    for report in reports:
        report.created_at = made
        report.save()
        name = str(report.club or player)
        Complaint.objects.bulk_create(
            Complaint(report=report, reporter_id=reporter, name=name, text=text, created_at=made)
            for reporter, text in zip(reporters, TEXTS, strict=True)
        )


def cast_votes(random: Random) -> None:
    curve = load_statistics("classic").curve
    first_goes = Attempt.objects.over().exclude(unranked_reason=Unranked.SEEN).order_by("-pk")
    rows = first_goes.values_list(
        "player", "game", "variant", "level", "status", "clock_ms", "active_at"
    )
    votes = []
    for player_id, game_id, variant, level, status, clock_ms, ended in rows[:LATEST_ATTEMPTS]:
        if random.random() >= SHARE_WHO_VOTE:
            continue
        as_classic_ms = round(clock_ms / VARIANT_PACES.get(variant, 1))
        felt = to_log(as_classic_ms) - curve.of_level(level) + random.gauss(0, 0.2)
        if status == Status.GIVEN_UP or felt > FEELS_RIGHT:
            verdict = Verdict.TOO_HARD
        else:
            verdict = Verdict.TOO_EASY if felt < -FEELS_RIGHT else Verdict.RIGHT
        votes.append(Vote(player_id=player_id, game_id=game_id, verdict=verdict, created_at=ended))
    Vote.objects.bulk_create(votes, batch_size=1000)


def change_rules(opened: datetime) -> None:
    """A week after the site opened, a curator ended a trial of easier easy games."""
    easy, *others = now = site_rules(Variant.CLASSIC)
    before = (replace(easy, max_score=100), *others)
    made_at = min(opened + timedelta(days=7), timezone.now())
    RuleChange.objects.create(
        variant=Variant.CLASSIC, made_at=made_at, before=as_json(before), after=as_json(now)
    )
