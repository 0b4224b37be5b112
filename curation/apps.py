from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class CurationConfig(AppConfig):
    name = "curation"
    verbose_name = pgettext_lazy("a part of the admin", "Curation")

    def ready(self) -> None:
        # These define receivers and types of job.
        for name in ("curators", "history", "moderation", "rules"):
            import_module(f"curation.{name}")
