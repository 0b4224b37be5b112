from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class ContestsConfig(AppConfig):
    name = "contests"
    verbose_name = pgettext_lazy("a part of the admin", "Contests")

    def ready(self) -> None:
        # These modules answer signals.
        import_module("contests.ending")
        import_module("contests.ownership")
