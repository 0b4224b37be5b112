"""What any member of a club can do for the others: post a puzzle, and react to a solve."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import shown
from clubs.access import lock_club, members_of
from clubs.managing import game_at_link, lock_unless_secret
from clubs.models import Membership, Post, Reaction
from clubs.refusals import NotInClass, NotYourPost, TooManyPosts, UnknownSolve
from game_collections.access import code_in
from game_collections.models import Collection
from games.lookup import read_code
from games.models import Game
from solves.models import Attempt, ModerationStatus
from solves.play.access import LARGEST_ID

MAX_POSTS_A_DAY = 10


def posts_of_today(clubs: Iterable[int]) -> QuerySet[Post]:
    posts = Post.objects.filter(
        shown("member__player__"), member__club__in=clubs, day=timezone.localdate()
    )
    return posts.select_related("member__player__user").order_by("pk")


def require_club(member: Membership) -> Membership:
    if member.club.is_class:
        raise NotInClass
    return member


def _lock(member: Membership) -> Membership:
    require_club(member).player.lock()
    return lock_club(member)


def post_link(member: Membership, link: str) -> bool:
    return post_game(member, game_at_link(member.player, link), code_in(link))


@transaction.atomic
def post_game(member: Membership, game: Game, collection_code: str = "") -> bool:
    """Whether it is new. One that is posted already can only gain its poster's title."""
    member = _lock(member)
    lock_unless_secret(game)
    posted = list(posts_of_today([member.club_id]).values_list("game", flat=True))
    # Only the poster's own, so that no outsider's words reach the club.
    named = Collection.objects.filter(owner=member.player, code=collection_code).first()
    if game.pk in posted:
        if named:
            member.posts.filter(game=game, day=timezone.localdate()).update(collection=named)
        return False
    if len(posted) >= MAX_POSTS_A_DAY:
        raise TooManyPosts(limit=MAX_POSTS_A_DAY)
    member.posts.get_or_create(game=game, day=timezone.localdate(), defaults={"collection": named})
    return True


@transaction.atomic
def take_down(member: Membership, code: str) -> None:
    """Everyone keeps their times. A post that has gone already is no error."""
    member = _lock(member)
    posts = posts_of_today([member.club_id]).filter(game__code=read_code(code))
    if not member.is_owner and posts.exclude(member=member).exists():
        raise NotYourPost
    posts.delete()


@transaction.atomic
def react(member: Membership, solve_id: int, kind: str) -> None:
    """It replaces the member's earlier reaction to that solve. An empty kind clears it."""
    member = _lock(member)
    if solve_id > LARGEST_ID:
        raise UnknownSolve
    if not kind:
        Reaction.objects.filter(member=member, solve=solve_id).delete()
        return
    others = members_of(member.club).exclude(pk=member.pk).values("player")
    solves = Attempt.objects.solved().first_goes().exclude(review=ModerationStatus.REJECTED)
    solve = solves.filter(pk=solve_id, player__in=others).select_related("game").first()
    if solve is None or solve.game.is_secret:
        raise UnknownSolve
    Reaction.objects.update_or_create(member=member, solve=solve, defaults={"kind": kind})
