"""The pages and calls by which a leader sets assignments, and sees how they are going."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from clubs import access
from clubs.assignments import assign, assignments_of, everyones_work, title_of, unassign, work_of
from clubs.models import Membership
from clubs.refusals import NotOwner, TooManyAssignments, UnknownClub
from clubs.views import form_page
from core.api import Text, read_body
from core.parsing import read_date
from core.refusals import Invalid, Refusal
from core.schema import refuses
from game_collections.access import UnknownCollection, find_collection
from game_collections.editing import charge_for, create_collection
from game_collections.forms import FillingForm
from game_collections.models import Collection
from games.lookup import MAX_LINK_LENGTH
from games.variants import kind_label
from solves.models import Status

COLLECTIONS_OFFERED = 30
USUAL_COUNT = 5


@form_page
@never_cache
def work(request: HttpRequest, code: str) -> HttpResponse:
    leader, refusal = access.own_leadership(current_player(request), code), None
    is_new = "new" in request.POST
    filling = FillingForm(request.POST if is_new else None, initial={"count": USUAL_COUNT})
    if request.method == "POST" and (filling.is_valid() or not is_new):
        try:
            due = read_date(request.POST["due"], "due") if request.POST.get("due") else None
            assign(leader, _chosen(request, leader, filling), due)
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, _("The assignment is set."))
            return redirect("club_work", code)
    own = Collection.objects.owned_by(leader.player)[:COLLECTIONS_OFFERED]
    context = {
        "viewer": leader,
        "works": work_of(leader.player, [leader.club]),
        "collections": [*own, *Collection.objects.featured().exclude(owner=leader.player)[:5]],
        "filling": filling,
        "error": refusal.reason if isinstance(refusal, Invalid) else refusal,
    }
    status = refusal.status if refusal else 400 if filling.errors else 200
    return render(request, "clubs/work.html", context, status=status)


def _chosen(request: HttpRequest, leader: Membership, filling: FillingForm) -> Collection:
    """A collection that exists, or else one of new games that is made now."""
    if not filling.is_bound:
        return find_collection(request.POST.get("link") or request.POST.get("collection", ""))
    games = filling.games(request, [])
    if not games:
        raise Invalid("count", _("Say how many new puzzles you want."))
    charge_for(request, games)
    title = kind_label(games[0].variant, games[0].level_id)
    return create_collection(leader.player, {"title": f"{len(games)} × {title}"}, games)


@form_page
@never_cache
def assignment(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """A POST takes it away."""
    leader = access.own_leadership(current_player(request), code)
    found = assignments_of([leader.club]).filter(pk=pk).first()
    if found and request.method == "POST":
        unassign(leader, pk)
        messages.success(request, _("The assignment is removed. Everyone keeps their games."))
    if found is None or request.method == "POST":
        return redirect("club_work", code)
    rows = everyones_work(found, access.members_compared_by(leader))
    context = {"viewer": leader, "assignment": found, "title": title_of(found), "members": rows}
    return render(request, "clubs/assignment.html", context)


class NewAssignmentSerializer(s.Serializer[Any]):
    collection = Text(
        max_length=MAX_LINK_LENGTH,
        help_text="A code or link. Someone else’s is copied, so that they cannot change it.",
    )
    due = s.DateField(allow_null=True, default=None)


class AssignedGameSerializer(s.Serializer[Any]):
    code = s.CharField(source="game.code")
    status = s.ChoiceField(
        Status.choices, source="attempt.status", allow_null=True, help_text="Of your own go at it."
    )


class AssignmentSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="assignment.pk")
    title = s.CharField()
    collection = s.CharField(
        source="assignment.collection.code", allow_null=True, help_text="Null for the pinned game."
    )
    due = s.DateField(source="assignment.due", allow_null=True)
    games = AssignedGameSerializer(many=True, source="rows")


class AssignmentListSerializer(s.Serializer[Any]):
    results = AssignmentSerializer(many=True)


class Assignments(APIView):
    @extend_schema(responses=AssignmentListSerializer)
    @refuses(UnknownClub)
    def get(self, request: Request, code: str) -> Response:
        """A club’s assignments, the soonest due first, with your own progress."""
        viewer = access.own_membership(current_player(request), code)
        works = work_of(viewer.player, [viewer.club])
        return Response(AssignmentListSerializer({"results": works}).data)

    @extend_schema(request=NewAssignmentSerializer, responses={201: AssignmentSerializer})
    @refuses(UnknownClub, NotOwner, UnknownCollection, TooManyAssignments)
    def post(self, request: Request, code: str) -> Response:
        """Assign a collection, as the owner or a teacher. Doing so again only changes its date."""
        leader = access.own_leadership(current_player(request), code)
        body = read_body(NewAssignmentSerializer, request)
        made = assign(leader, find_collection(body["collection"]), body["due"])
        for one in work_of(leader.player, [leader.club]):
            if one.assignment == made:
                return Response(AssignmentSerializer(one).data, status=201)
        raise UnknownCollection


class OneAssignment(APIView):
    @extend_schema(responses={204: None})
    @refuses(UnknownClub, NotOwner)
    def delete(self, request: Request, code: str, pk: int) -> Response:
        """Remove an assignment. Everyone keeps their games."""
        unassign(access.own_leadership(current_player(request), code), pk)
        return Response(status=204)
