"""A refusal is a rule saying no. It names the cause, and becomes a response in one place."""

from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy


class Refusal(Exception):
    """Subclasses set `status`, `code` and a `detail` whose placeholders the keywords fill."""

    status = 400
    code = "invalid"
    detail: str | Promise = _("The request is not valid.")

    def __init__(self, detail: str | Promise | None = None, **values: object) -> None:
        # A sentence with plural forms chooses its form as it is filled, so it stays lazy till then.
        text = detail or self.detail
        super().__init__(text % values if values else str(text))

    @classmethod
    def codes(cls) -> list[str]:
        """All that it can have, for the API's reference."""
        return [cls.code]

    def extra(self) -> dict[str, Any]:
        """More fields for the error's body."""
        return {}

    def headers(self) -> dict[str, str]:
        return {}


class Invalid(Refusal):
    """One named field or parameter makes no sense."""

    def __init__(self, field: str, detail: str | Promise, **values: object) -> None:
        self.field = field
        self.reason = str(Refusal(detail, **values))
        super().__init__(f"{field}: {self.reason}")

    def extra(self) -> dict[str, Any]:
        return {"fields": {self.field: [self.reason]}}


class NotFound(Refusal):
    status = 404
    code = "not_found"
    detail = _("There is nothing at this address.")


class Forbidden(Refusal):
    status = 403
    code = "forbidden"
    detail = _("You are not allowed to do this.")


class NotAuthenticated(Refusal):
    status = 401
    code = "not_authenticated"
    detail = _("Log in, or send a token as “Authorization: Bearer <token>”.")

    def headers(self) -> dict[str, str]:
        return {"WWW-Authenticate": "Bearer"}


class CsrfFailed(Forbidden):
    code = "csrf_failed"
    detail = _("The page has expired or cookies are off. Reload it and try again.")


class TooManyRequests(Refusal):
    status = 429
    code = "too_many_requests"
    detail = ngettext_lazy(
        "Too many tries. Wait %(seconds)d second.",
        "Too many tries. Wait %(seconds)d seconds.",
        "seconds",
    )

    def __init__(self, seconds: int, detail: str | None = None) -> None:
        super().__init__(detail or self.detail % {"seconds": seconds})
        self.seconds = seconds

    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}
