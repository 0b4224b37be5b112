"""The admin's pages, grouped by the job that they serve, and the work that is waiting in them.

Both start from Django's list of apps, which holds only what the person may use.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation.cases import waiting_solves
from curation.dashboard import wrong_steps
from curation.models import ImportJob, Report
from game_collections.models import Collection
from games.learn.names import in_turn
from games.models import Variant
from ratings.suggestions import suggestions

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# An entry of Django's list: an app, or one of its models.
Entry = dict[str, Any]

# Each job takes the models that it names, in that order, and the others of the apps that it names.
JOBS: dict["StrOrPromise", tuple[str, ...]] = {
    _("Fair play and moderation"): (
        "solves.attempt",
        "curation.report",
        "curation.find",
        "accounts.refusedword",
        "solves",
        "curation",
    ),
    _("Games and levels"): (
        "games.game",
        "games.daily",
        "curation.importjob",
        "game_collections.collection",
        "games.variantlevel",
        "games.level",
        "ratings.gameestimate",
        "games",
        "ratings",
    ),
    _("Accounts"): ("accounts.user", "auth.group", "accounts", "auth", "account", "knox", "clubs"),
    _("This site"): ("front.site", "front"),
}


class Queue(NamedTuple):
    name: "StrOrPromise"
    task: "StrOrPromise"
    rows: Callable[[], QuerySet[Any]]


QUEUES = {
    "solves.attempt": Queue(
        _("Solves to check"), _("Approve or reject unlikely times."), waiting_solves
    ),
    "curation.report": Queue(
        _("Reports"),
        _("Look at the names and times that players reported."),
        Report.objects.waiting,
    ),
    "ratings.gameestimate": Queue(
        _("Mislevelled games"), _("Accept or dismiss suggested levels."), suggestions
    ),
    "game_collections.collection": Queue(
        _("Edited collections"),
        _("Feature them again, or leave them off."),
        Collection.objects.waiting,
    ),
    "curation.importjob": Queue(
        _("Unfinished imports"),
        _("Carry them on, or discard them."),
        lambda: ImportJob.objects.exclude(stage=ImportJob.Stage.DONE),
    ),
}
# These pages are not what their models' names say.
LIST_NAMES = {
    **{label: QUEUES[label].name for label in ("solves.attempt", "ratings.gameestimate")},
    "game_collections.collection": _("Featured collections"),
    "games.level": _("Level dashboard"),
}


class Job(NamedTuple):
    name: "StrOrPromise"
    pages: list[Entry]


class Waiting(NamedTuple):
    name: "StrOrPromise"
    task: "StrOrPromise"
    url: str
    number: int


def by_job(apps: list[Entry]) -> list[Job]:
    """A model that no job takes is listed under its app's name."""
    left = _pages(apps)
    places = [place for places in JOBS.values() for place in places]
    jobs = []
    for name, own_places in JOBS.items():
        pages = []
        for place in own_places:
            of_app = [label for label in left if _app_of(label) == place and label not in places]
            pages += [left.pop(label) for label in (place, *of_app) if label in left]
        jobs.append(Job(name, pages))
    for app in apps:
        unplaced = [page for label, page in left.items() if _app_of(label) == app["app_label"]]
        jobs.append(Job(app["name"], unplaced))
    return [job for job in jobs if job.pages]


def waiting(apps: list[Entry]) -> list[Waiting]:
    urls = {label: page["admin_url"] for label, page in _pages(apps).items()}
    found = [
        Waiting(queue.name, queue.task, urls[label], queue.rows().count())
        for label, queue in QUEUES.items()
        if urls.get(label)
    ]
    if url := urls.get("games.level"):
        wrong = wrong_steps()
        where = in_turn(str(Variant(variant).label) for variant in wrong)
        task = _("See how to mend them in: %(variants)s.") % {"variants": where}
        url += f"?variant={next(iter(wrong), Variant.CLASSIC)}"
        found.append(Waiting(_("Wrong steps between levels"), task, url, wrong.total()))
    return found


def _pages(apps: list[Entry]) -> dict[str, Entry]:
    pages = {}
    for app in apps:
        for page in app["models"]:
            label = page["model"]._meta.label_lower
            pages[label] = page | {"name": LIST_NAMES.get(label, page["name"])}
    # This page is no model's list. Whoever may see the reports may use it.
    if pages.get("curation.report", {}).get("admin_url"):
        url = reverse("admin:curation_report_find")
        pages["curation.find"] = {"name": _("Players and clubs"), "admin_url": url}
    return pages


def _app_of(label: str) -> str:
    return label.partition(".")[0]
