"""The puzzles that a club has played or posted today, with its members' times side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import shown
from clubs.models import Membership, Post, Reaction
from clubs.posts import posts_of_today
from clubs.tables import MemberProgress, Progress, fastest_first, progress_by_game
from games.dailies import start_of
from games.models import Game, LevelName
from solves.challenges import kind_in_words, rule_to_tell
from solves.models import DISCARDED, Attempt, Status

# There is always room for the pin, the posts and the dailies.
MAX_PUZZLES = 30


@dataclass(frozen=True)
class Time(MemberProgress):
    reactions: list[Reaction]
    # The kind that the viewer gave, if any.
    given: str


@dataclass(frozen=True)
class Puzzle:
    game: Game
    pinned: bool
    post: Post | None
    daily: bool
    mine: Progress
    times: list[Time]

    @property
    def kind(self) -> str:
        return kind_in_words(self.game)

    @property
    def rule(self) -> str:
        return rule_to_tell(self.game)


def played_on(today: date, players: Q) -> QuerySet[Attempt]:
    """Each half names the players and `finished_at`, or SQLite would read all their games."""
    start = start_of(today)
    finished = players & Q(finished_at__gte=start)
    still_open = players & Q(finished_at=None, active_at__gte=start)
    return Attempt.objects.filter(finished | still_open).exclude(DISCARDED)


def puzzles_of_today(viewer: Membership, members: Sequence[Membership]) -> list[Puzzle]:
    """The pinned one, the posted ones, the dailies, and then the most played."""
    today = timezone.localdate()
    played = played_on(today, Q(player__in=[one.player_id for one in members]))
    if viewer.club.is_class:
        played = played.filter(status=Status.SOLVED)  # The live view has the open ones.
    plays = set(played.filter(second_go=False).values_list("player", "game", "daily_date"))
    players = Counter(game for _player, game, _day in plays)
    dailies = {game for _player, game, day in plays if day == today}
    posts = {
        post.game_id: post for post in posts_of_today([viewer.club_id]).select_related("collection")
    }
    pin = viewer.club.pinned

    def place(game: Game) -> tuple[int, int, int]:
        if game == pin:
            return 0, 0, 0
        if game.pk in posts:
            return 1, -posts[game.pk].pk, 0
        if game.pk in dailies:
            return 2, LevelName.values.index(game.level_id), 0
        return 3, -players[game.pk], game.pk

    ids = {*players, *posts, *([pin.pk] if pin else [])}
    games = sorted(Game.objects.reachable().filter(pk__in=ids), key=place)[:MAX_PUZZLES]
    comparison = Comparison([viewer], members, games)
    return [
        Puzzle(
            game,
            pinned=game == pin,
            post=posts.get(game.pk),
            daily=game.pk in dailies,
            mine=comparison.progress(viewer, game),
            times=comparison.times(viewer, game),
        )
        for game in games
    ]


class Comparison:
    """How the members of one player's clubs did at some games, read in two queries."""

    def __init__(
        self, viewers: Sequence[Membership], members: Sequence[Membership], games: Iterable[Game]
    ) -> None:
        players = {member.player_id for member in [*viewers, *members]}
        self._members = members
        self._progress = progress_by_game(
            Attempt.objects.filter(player__in=players, game__in=games)
        )
        self._reactions: dict[tuple[int, int], list[Reaction]] = defaultdict(list)
        reactions = Reaction.objects.filter(
            shown("member__player__"),
            member__club__in=[viewer.club_id for viewer in viewers],
            solve__in=[one.solve.pk for one in self._progress.values() if one.solve],
        )
        for reaction in reactions.select_related("member__player__user").order_by("pk"):
            self._reactions[reaction.member.club_id, reaction.solve_id].append(reaction)

    def progress(self, member: Membership, game: Game) -> Progress:
        return self._progress[member.player_id, game.pk]

    def times(self, viewer: Membership, game: Game) -> list[Time]:
        times = []
        for member in self._members:
            progress = self.progress(member, game)
            if member.club_id == viewer.club_id and progress.solve:
                reactions = self._reactions[viewer.club_id, progress.solve.pk]
                given = next((one.kind for one in reactions if one.member_id == viewer.pk), "")
                times.append(Time(member, progress, reactions, given))
        return fastest_first(times)
