from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class SolvesConfig(AppConfig):
    name = "solves"
    verbose_name = pgettext_lazy("a part of the admin", "Solves")

    def ready(self) -> None:
        # It defines a type of job.
        import_module("solves.logs")
