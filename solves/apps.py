from importlib import import_module

from django.apps import AppConfig


class SolvesConfig(AppConfig):
    name = "solves"

    def ready(self) -> None:
        import_module("solves.play.adopt")
        import_module("solves.play.forget")
