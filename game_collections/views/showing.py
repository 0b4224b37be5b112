"""A collection's link, which shows no digits, and the lists of collections."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.links import public_link
from core.paging import page_number, take_page
from game_collections.access import find_collection, is_owner
from game_collections.models import Collection
from game_collections.playing import contents_in_words, next_row, progress_of
from game_collections.results import NOBODY, solvers_of, tallies
from solves.bringing import brought_by
from solves.challenges import Invitation
from solves.models import Seen


@require_safe
@never_cache
def collection_page(request: HttpRequest, code: str) -> HttpResponse:
    collection, player = find_collection(code), current_player(request)
    rows, owns = progress_of(player, collection), is_owner(player, collection)
    upcoming = next((row for row in rows if row.attempt and not row.is_over), next_row(rows))
    counts = tallies(collection) if owns else {}
    context: dict[str, Any] = {
        "collection": collection,
        "words": collection.words,
        "contents": contents_in_words([row.game for row in rows]),
        "rows": [(row, counts.get(row.game.pk, NOBODY)) for row in rows],
        "solved": sum(row.is_solved for row in rows),
        "upcoming": upcoming,
        "is_owner": owns,
        "solvers": solvers_of(collection, page_number(request)) if owns else None,
        "invitation": _invite(request, collection),
    }
    if player and upcoming and not upcoming.attempt:
        context["has_seen"] = Seen.objects.filter(player=player, game=upcoming.game).exists()
    return render(request, "collections/collection.html", context)


def _invite(request: HttpRequest, collection: Collection) -> Invitation:
    # Chat apps fetch the picture without cookies, and keep it by its address.
    query = {"lang": get_language(), "v": int(collection.changed_at.timestamp())}
    picture = reverse("collection_picture", args=[collection.code], query=query)
    return Invitation(
        link=public_link(request, collection.get_absolute_url()),
        line=collection.words["title"],
        picture_path=picture,
        picture_url=public_link(request, picture).url,
    )


@require_safe
@never_cache
def featured(request: HttpRequest) -> HttpResponse:
    page = take_page(Collection.objects.featured().with_size(), page_number(request))
    return render(request, "collections/featured.html", {"page": page})


@require_safe
@never_cache
def my_puzzles(request: HttpRequest) -> HttpResponse:
    """Its two lists are shown together, until one of them is paged through."""
    player, only = current_player(request), request.GET.get("only")
    context: dict[str, Any] = {
        "only": {name: QueryDict(f"only={name}") for name in ("made", "brought")}
    }
    if player and only != "brought":
        own = Collection.objects.owned_by(player).with_size()
        context["made"] = take_page(own, page_number(request) if only else 1)
    if player and only != "made":
        context["brought"] = take_page(brought_by(player), page_number(request) if only else 1)
    return render(request, "collections/mine.html", context)
