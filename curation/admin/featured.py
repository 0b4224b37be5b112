"""Featured collections: their list, and making one from an import."""

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.players import require_player
from core.refusals import Invalid, Refusal
from core.stale_forms import nothing_changed
from curation import moderation
from curation.admin.base import curator_of, not_pressed
from curation.admin.reports import ModerationAdmin, Routes
from curation.models import ImportJob
from game_collections.access import code_in
from game_collections.editing import check_size, create_collection
from game_collections.models import Collection
from games.models import Game


@admin.register(Collection)
class CollectionAdmin(ModerationAdmin):
    def routes(self) -> Routes:
        return {
            "changelist": ("", require_safe(self.listing)),
            "from_import": ("from-import/<int:pk>/", self.from_import),
        }

    def listing(self, request: HttpRequest) -> HttpResponse:
        """Any other collection is found only by its link, even here."""
        query = request.GET.get("q", "")
        decided = Q(featured_at__isnull=False) | Q(awaits_curator=True) | Q(words_hidden=True)
        found = Collection.objects.visible().filter(Q(code=code_in(query)) if query else decided)
        found = found.order_by("-awaits_curator", F("featured_at").desc(nulls_last=True), "-pk")
        rows = found.select_related("owner__user").with_size()
        return self.show(request, "collections", _("Featured collections"), rows, query=query)

    def from_import(self, request: HttpRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(ImportJob, pk=pk, stage=ImportJob.Stage.DONE)
        back = redirect("admin:curation_importjob_change", pk)
        if request.method != "POST":
            not_pressed(request)
            return back
        held = job.games.filter(game__in=Game.objects.reachable()).order_by("pk")
        try:
            check_size(held.count())
            games = [one.game for one in held.select_related("game")]
            words = {name: request.POST.get(name, "") for name in ("title", "author")}
            with transaction.atomic():
                collection = create_collection(require_player(request), words, games)
                moderation.feature(curator_of(request), collection, on=True)
        except Refusal as refusal:
            why = refusal.reason if isinstance(refusal, Invalid) else str(refusal)
            messages.error(request, nothing_changed(why))
            return back
        messages.success(request, _("The collection is featured."))
        return redirect("admin:game_collections_collection_changelist")
