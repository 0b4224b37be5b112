from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FrontConfig(AppConfig):
    name = "front"
    verbose_name = _("This site")

    def ready(self) -> None:
        import_module("front.identity")  # It connects its receivers.
        import_module("services.listing")  # So does this.
        import_module("services.deletion")  # It defines a kind of job.
