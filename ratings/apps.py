from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = pgettext_lazy("a part of the admin", "Ratings")

    def ready(self) -> None:
        # These define receivers and types of job.
        import_module("ratings.record")
        import_module("ratings.fair_play")
