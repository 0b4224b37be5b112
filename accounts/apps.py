from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # Importing the extensions registers them.
        from accounts import schema  # noqa: F401
