from importlib import import_module

from django.apps import AppConfig


class CurationConfig(AppConfig):
    name = "curation"

    def ready(self) -> None:
        import_module("curation.curators")
        import_module("curation.history")
