"""Importing a file of puzzles: upload, preview, progress and report."""

from itertools import chain
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.players import require_player
from core.gate import take_turn
from core.limits import IMPORTS
from core.middleware import limits_own_body
from core.sentences import TranslatedHistory, filled_later
from core.stale_forms import say_nothing_changed
from curation import importing
from curation.admin.base import (
    admin_page,
    curator_of,
)
from curation.history import entry_text, record
from curation.models import ImportJob
from curation.steps import progress_page
from game_collections.models import MAX_GAMES, MAX_TITLE_LENGTH
from games.causes import explain
from games.engine.formats.errors import BadInput
from games.importing import Fate
from games.models import Game, Variant
from games.words import status_word

REMARKS_A_PAGE = 100
TOO_LARGE = filled_later(
    _(
        "The file is larger than the limit of %(limit)s MB. "
        "Split it, or load it with the import_games command, which takes any size."
    ),
    limit=importing.MAX_MEGABYTES,
)
_FORM_OVERHEAD = 65_536  # what a request holds besides the file
_FORM_NAMES = {"text": _("text (lines, a table or grids)"), "json": "JSON", "xml": "XML"}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        widget=forms.FileInput({"data-limit": importing.MAX_BYTES, "data-too-large": TOO_LARGE}),
    )
    variant = forms.ChoiceField(
        label=_("Read 81 plain cells as"),
        choices=[("", Variant.CLASSIC.label), (Variant.DIAGONAL.value, Variant.DIAGONAL.label)],
        required=False,
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > importing.MAX_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return self.cleaned_data["file"]


class StartForm(forms.Form):
    status = forms.ChoiceField(
        choices=[
            (Game.Status.PUBLISHED.value, _("Published: dealt to players")),
            (Game.Status.UNLISTED.value, _("Unlisted: reached by link only")),
        ],
        initial=Game.Status.PUBLISHED.value,
        widget=forms.RadioSelect,
    )


@admin.register(ImportJob)
class ImportJobAdmin(TranslatedHistory):
    list_display = ("name", "stage", "added", "duplicates", "refused", "uploader", "created_at")
    list_select_related = ("uploader__user",)
    entry_text = staticmethod(entry_text)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Without the report's lines, of which there may be a great many."""
        what = gettext("%(file)s: its file and report. Its games stay.")
        names = [what % {"file": job} for job in objs]
        return names, {gettext("imports"): len(names)}, set(), []

    # The token is checked in _upload, as looking for it would read the whole body first.
    @method_decorator(csrf_exempt)
    @limits_own_body
    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > importing.MAX_BYTES + _FORM_OVERHEAD:
            return self._upload_page(request, UploadForm(), [TOO_LARGE], status=413)
        return self._upload(request)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        is_post = request.method == "POST"
        may = self.has_change_permission if is_post else self.has_view_or_change_permission
        if not may(request):
            raise PermissionDenied
        job = self.get_object(request, unquote(object_id))
        if job is None and is_post:
            say_nothing_changed(request, gettext("that import has been discarded."))
            return redirect("admin:curation_importjob_changelist")
        if job is None:
            raise Http404
        if is_post:
            self._go_on(request, job)
            return redirect("admin:curation_importjob_change", job.pk)
        if job.stage == ImportJob.Stage.PREVIEW:
            return self._preview(request, job)
        if job.stage == ImportJob.Stage.RUNNING and self.has_change_permission(request):
            title = gettext("Importing %(file)s") % {"file": job}
            template = "curation/imports/progress.html"
            return progress_page(request, title, job.percent, 100, template=template, job=job)
        return self._report(request, job)

    @method_decorator(csrf_protect)
    def _upload(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            return self._upload_page(request, form, list(chain(*form.errors.values())))
        take_turn()  # An upload that finds no turn is not counted.
        IMPORTS.count(require_player(request).pk)
        file = form.cleaned_data["file"]
        try:
            job = importing.create_job(
                require_player(request), file.name, file, form.cleaned_data["variant"]
            )
        except BadInput as error:
            return self._upload_page(request, form, [explain(error.cause, error.details)])
        record(curator_of(request), [job], "uploaded", ADDITION)
        return redirect("admin:curation_importjob_change", job.pk)

    def _go_on(self, request: HttpRequest, job: ImportJob) -> None:
        take_turn()
        if job.stage == ImportJob.Stage.PREVIEW or "status" in request.POST:
            form = StartForm(request.POST)
            if not form.is_valid():
                messages.error(request, _("Choose whether the games are published or unlisted."))
            elif importing.start(job, form.cleaned_data["status"]):
                record(curator_of(request), [job], "import_started", status=job.status)
            else:
                started = gettext(
                    "this import was started already, and its new games are %(status)s."
                )
                say_nothing_changed(request, started % {"status": status_word(job.status)})
        if job.stage == ImportJob.Stage.RUNNING and importing.advance(job):
            job.refresh_from_db()
            counts = {name: getattr(job, name) for name in ("added", "duplicates", "refused")}
            record(curator_of(request), [job], "import_finished", **counts)

    def _upload_page(
        self, request: HttpRequest, form: UploadForm, errors: Any, status: int = 200
    ) -> HttpResponse:
        context = {"form": form, "errors": errors, "limit": importing.MAX_MEGABYTES}
        title = gettext("Import puzzles")
        page = admin_page(request, "curation/imports/upload.html", title, **context)
        page.status_code = status
        return page

    def _preview(self, request: HttpRequest, job: ImportJob) -> HttpResponse:
        context = {
            "job": job,
            "outcomes": importing.preview(job),
            "detected": _FORM_NAMES[job.form],
            "form": StartForm() if self.has_change_permission(request) else None,
            "may_discard": self.has_delete_permission(request),
        }
        title = gettext("Preview of %(file)s") % {"file": job}
        return admin_page(request, "curation/imports/preview.html", title, **context)

    def _report(self, request: HttpRequest, job: ImportJob) -> HttpResponse:
        remarks = job.remarks.order_by("pk")
        fate = request.GET.get("fate", "")
        if fate in Fate.values:
            remarks = remarks.filter(fate=fate)
        page = Paginator(remarks, REMARKS_A_PAGE).get_page(request.GET.get("page"))
        games = Paginator(job.games.select_related("game").order_by("pk"), REMARKS_A_PAGE)
        context = {
            "job": job,
            "page": page,
            "games": games.get_page(request.GET.get("games")),
            "most_featured": MAX_GAMES,
            "longest_title": MAX_TITLE_LENGTH,
            "has_known_games": job.games.filter(is_new=False).exists(),
        }
        title = gettext("Report on %(file)s") % {"file": job}
        return admin_page(request, "curation/imports/report.html", title, **context)
