"""A player's data as JSON and their solves as CSV, written a few rows at a time."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from accounts.models import Player
from accounts.preferences import preferences_of
from accounts.tokens import name_of, tokens_of
from clubs.models import Membership, Post, Reaction
from contests.history import entrants_of, final_place
from contests.models import Entrant
from core.gate import take_turn
from core.spreadsheets import csv_lines
from curation.models import Complaint
from game_collections.models import Collection, Play
from progress.models import Drill, MissedStep
from ratings.models import TechniqueTimes, Vote
from ratings.table import rating_of
from solves.logs import move_log
from solves.models import Attempt, Challenge, Race, Seen, Ticket
from solves.state import summarise

FORMAT_VERSION = 1
ROWS_AT_A_TIME = 100
CSV_HEADER = (
    "player",
    "attempt",
    "game",
    "level",
    "source",
    "started_at",
    "finished_at",
    "seconds",
    "ranked",
    "unranked_reason",
    "variant",
)

Row = TypeVar("Row", bound=Model)
Record = dict[str, Any]


def json_download(player: Player) -> StreamingHttpResponse:
    take_turn()
    return download(_json_parts(player), "application/json", "data.json")


def csv_download(player: Player) -> StreamingHttpResponse:
    take_turn()
    solves = Attempt.objects.solved().filter(player=player).select_related("game")
    name = player.pupil_name or (player.user.username if player.user else "")
    lines = csv_lines(CSV_HEADER, (_csv_row(name, solve) for solve in _each(solves)))
    return download(lines, "text/csv; charset=utf-8", "solves.csv")


def download(parts: Iterator[str], content_type: str, name: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"sudokusite-{timezone.localdate()}-{name}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-store"}
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)


def _each(rows: QuerySet[Row]) -> Iterator[Row]:
    """Not `iterator()`: its open cursor would let a slow download block SQLite's writers."""
    last = 0
    while chunk := list(rows.filter(pk__gt=last).order_by("pk")[:ROWS_AT_A_TIME]):
        yield from chunk
        last = chunk[-1].pk


def _json_parts(player: Player) -> Iterator[str]:
    head = {
        "format": "sudokusite-player",
        "version": FORMAT_VERSION,
        "exported_at": timezone.now(),
        "account": _account(player),
        "settings": preferences_of(player),
    }
    yield _dump(head).removesuffix("}")
    for name, records in _lists(player).items():
        yield f',\n"{name}": ['
        for at, record in enumerate(records):
            yield f"{',' if at else ''}\n{_dump(record)}"
        yield "]"
    yield "}\n"


def _dump(record: Record) -> str:
    return json.dumps(record, cls=DjangoJSONEncoder, ensure_ascii=False)


def _lists(player: Player) -> dict[str, Iterator[Record]]:
    attempts = Attempt.objects.filter(player=player).select_related("game")
    stock, votes = Ticket.objects.filter(player=player), Vote.objects.filter(player=player)
    challenges = Challenge.objects.filter(attempt__player=player)
    races = Race.objects.filter(attempt__player=player)
    plays = Play.objects.filter(attempt__player=player)
    clubs = Membership.objects.filter(player=player)
    posts = Post.objects.filter(member__player=player)
    reactions = Reaction.objects.filter(member__player=player)
    entrants = entrants_of(player).select_related("contest", "hidden")
    # Those that the player sent. Reports about them are their senders' data.
    complaints = Complaint.objects.filter(reporter=player)
    drills = Drill.objects.filter(round__player=player).select_related("round")
    missed = MissedStep.objects.filter(attempt__player=player)
    times = TechniqueTimes.objects.filter(attempt__player=player)
    return {
        "attempts": map(_attempt, _each(attempts)),
        "seen": map(_seen, _each(Seen.objects.filter(player=player).select_related("game"))),
        "offline_stock": _records(stock, "issued_at", "attempt", game="game__code"),
        "challenges": _records(challenges, "attempt", "token", "created_at"),
        "races": _records(races, attempt="attempt", against_ms="challenge__attempt__clock_ms"),
        "votes": _records(votes, "verdict", "created_at", game="game__code"),
        "clubs": _records(
            clubs, "joined_at", code="club__code", name="club__name", owner="is_owner"
        ),
        "club_posts": _records(
            posts, "day", club="member__club__code", game="game__code", title="collection__title"
        ),
        "club_reactions": _records(reactions, "kind", club="member__club__code", attempt="solve"),
        "collections": map(_collection, _each(Collection.objects.filter(owner=player))),
        "collection_plays": _records(plays, "attempt", "anonymous", collection="collection__code"),
        "contests": (_contest(entrant, player) for entrant in _each(entrants)),
        "reports": _records(complaints, "name", "text", "created_at", kind="report__kind"),
        "drills": map(_drill, _each(drills)),
        "missed_steps": _records(missed, "attempt", "technique", "grid", "found_at"),
        "technique_times": _records(times, "attempt", "unaided_ms", "helped"),
    }


def _records(rows: QuerySet[Any], *fields: str, **lookups: str) -> Iterator[Record]:
    """Of each row, these lookups under the given names, and then these fields under their own."""
    for row in _each(rows.values_list("pk", *lookups.values(), *fields, named=True)):
        yield dict(zip([*lookups, *fields], row[1:], strict=True))


def _account(player: Player) -> Record:
    user = player.user
    tokens, rating = tokens_of(user) if user else [], rating_of(player)
    return {
        "username": user.username if user else None,
        "email": user.email if user else None,
        "guest": player.is_guest,
        "pupil_name": player.pupil_name or None,
        "rating": rating and rating.points,
        "proven": rating and rating.table_points,
        "private": player.private,
        "off_leaderboards": player.off_leaderboards,
        "left_leaderboards": player.left_leaderboards,
        "trusted": player.trusted,
        "banned": player.banned,
        "must_rename": player.must_rename,
        "created_at": player.created_at,
        "last_visit": player.last_visit,
        "last_login": user.last_login if user else None,
        "two_factor": bool(user and user.has_two_factor),
        "tokens_created_at": [token.created for token in tokens],
        "token_names": [name_of(token) for token in tokens],
    }


def _attempt(attempt: Attempt) -> Record:
    return summarise(attempt) | {
        "day": attempt.day,
        "helped": attempt.helped,
        "second_go": attempt.second_go,
        "streak_kept": attempt.streak_kept,
        "answer": None if attempt.is_open or attempt.answer_withheld else attempt.game.answer,
        "moves": move_log(attempt),
    }


def _seen(seen: Seen) -> Record:
    hidden = seen.game.is_secret
    return {
        "game": None if hidden else seen.game.code,
        "at": seen.at,
        "with_answer": seen.with_answer,
        "brought": seen.brought,
    }


def _collection(collection: Collection) -> Record:
    fields = ("code", "title", "author", "note", "created_at", "changed_at", "featured_at")
    games = list(collection.items.values_list("game__code", flat=True))
    return {name: getattr(collection, name) for name in fields} | {"games": games}


def _contest(entrant: Entrant, player: Player) -> Record:
    contest, hidden = entrant.contest, getattr(entrant, "hidden", None)
    place = final_place(entrant)
    return {
        "code": contest.code,
        "variant": contest.variant,
        "level": contest.level_id,
        "starts_at": contest.starts_at,
        "host": contest.host_id == player.pk,
        "nickname": entrant.nickname or (hidden.nickname if hidden else ""),
        "joined_at": entrant.joined_at,
        "left": entrant.left,
        "watching": entrant.watching,
        "removed": entrant.removed,
        "attempt": entrant.attempt_id,
        "place": place,
        "points": entrant.points,
    }


def _drill(drill: Drill) -> Record:
    return {
        "round": drill.round_id,
        "number": drill.number,
        "technique": drill.round.technique,
        "grid": drill.grid,
        "layout": drill.layout,
        "own": drill.own,
        "asked_where": drill.asked_where,
        "outcome": drill.outcome or None,
        "answer": drill.answer,
        "served_at": drill.served_at,
        "answered_at": drill.answered_at,
    }


def _csv_row(name: str, solve: Attempt) -> tuple[object, ...]:
    return (
        name,
        solve.pk,
        solve.game.code,
        solve.level_id,
        solve.source,
        _local(solve.started_at),
        _local(solve.finished_at),
        solve.clock_ms / 1000,
        "true" if solve.ranked else "false",
        solve.why_unranked,
        solve.variant,
    )


def _local(moment: datetime | None) -> str:
    """Spreadsheets read no offsets, so this is the site's wall clock."""
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S}" if moment else ""
