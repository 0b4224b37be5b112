from django.apps import AppConfig
from django.db.backends.signals import connection_created

from sudokusite.pooler import notice_pooler


class SiteConfig(AppConfig):
    name = "sudokusite"

    def ready(self) -> None:
        from sudokusite import checks  # noqa: F401

        connection_created.connect(notice_pooler)
