"""What a player's clubs add to home, a result and a game's page.

These are the busiest pages. A guest costs no query, an account in no club costs one, and a member
costs the same few however many clubs and members there are.
"""

from dataclasses import dataclass

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player, User
from clubs.access import members_compared_by
from clubs.assignments import work_of
from clubs.models import Club, Membership, Reaction
from clubs.posts import posts_of_today
from clubs.today import Comparison, Time, played_on
from game_collections.models import Collection
from game_collections.playing import Row, rows_of
from games.models import Game
from solves.models import Attempt

NAMES_SHOWN = 6
WAITING_SHOWN = 3

register = template.Library()


@dataclass(frozen=True)
class Waiting:
    title: str
    row: Row
    collection: Collection | None = None


@dataclass(frozen=True)
class News:
    club: Club
    names: list[str]
    more_names: int
    waiting: list[Waiting]


@dataclass(frozen=True)
class ClubTimes:
    viewer: Membership
    times: list[Time]


@dataclass(frozen=True)
class Offer:
    club: Club
    posted: bool


@register.simple_tag
def own_clubs(user: User | AnonymousUser) -> list[Membership]:
    """The memberships that the other tags take. Classes are left out."""
    if not isinstance(user, User) or user.player.is_pupil:
        return []
    own = Membership.objects.filter(player=user.player)
    # Most accounts have none, and the second query is dearer to build.
    if not own.exists():
        return []
    viewers = list(own.filter(club__kind=Club.Kind.CLUB).select_related("club"))
    for viewer in viewers:
        viewer.player = user.player
    return viewers


@register.simple_tag
def club_news(viewers: list[Membership]) -> list[News]:
    """Who else has played today, and what the player has yet to finish."""
    player = viewers[0].player
    has_played = Exists(played_on(timezone.localdate(), Q(player=OuterRef("player"))))
    others = [one for one in members_compared_by(*viewers, only=has_played) if one not in viewers]
    waiting = _waiting(player, [viewer.club_id for viewer in viewers])
    news = []
    for viewer in viewers:
        names = [one.username for one in others if one.club_id == viewer.club_id]
        first = list(waiting[viewer.club_id].values())[:WAITING_SHOWN]
        news.append(News(viewer.club, names[:NAMES_SHOWN], len(names[NAMES_SHOWN:]), first))
    return news


def _waiting(player: Player, clubs: list[int]) -> dict[int, dict[Game, Waiting]]:
    """By club. A game that is both posted and assigned waits once."""
    posts = list(posts_of_today(clubs).select_related("game", "collection").reverse())
    games = [post.game for post in posts]
    rows = rows_of(games, Attempt.objects.filter(player=player, game__in=games))
    found = [
        (
            post.member.club_id,
            Waiting(post.title or _("Posted by %(name)s") % {"name": post.member.username}, row),
        )
        for post, row in zip(posts, rows, strict=True)
    ]
    found += [
        (work.assignment.club_id, Waiting(work.title, work.next, work.assignment.collection))
        for work in work_of(player, clubs)
        if work.next
    ]
    waiting: dict[int, dict[Game, Waiting]] = {club: {} for club in clubs}
    for club, one in found:
        if not one.row.is_over and not one.row.game.is_secret:
            waiting[club].setdefault(one.row.game, one)
    return waiting


@register.simple_tag
def club_times(viewers: list[Membership], game: Game) -> list[ClubTimes]:
    """For each club in which somebody else has a time on this game."""
    has_tried = Exists(Attempt.objects.filter(player=OuterRef("player"), game=game))
    members = members_compared_by(*viewers, only=has_tried)
    if all(member in viewers for member in members) or game.is_secret:
        return []
    comparison = Comparison(viewers, members, [game])
    tables = [ClubTimes(viewer, comparison.times(viewer, game)) for viewer in viewers]
    return [one for one in tables if any(time.member != one.viewer for time in one.times)]


@register.simple_tag
def post_offers(viewers: list[Membership], game: Game) -> list[Offer]:
    posts = posts_of_today([viewer.club_id for viewer in viewers]).filter(game=game)
    posted = set(posts.values_list("member__club", flat=True))
    return [Offer(viewer.club, viewer.club_id in posted) for viewer in viewers]


@register.simple_tag
def reaction_kinds() -> list[Reaction.Kind]:
    return list(Reaction.Kind)
