"""Reads what a request sends: a JSON body, or a date in its query."""

import json
import re
from collections.abc import Mapping
from datetime import date
from typing import IO, Any, NoReturn

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework.parsers import BaseParser

from core.refusals import Invalid, Refusal

MAX_NESTING = 16

YEARS = range(2000, 3000)


class TooDeep(Refusal):
    code = "too_deep"
    detail = _("The JSON is nested more than %(limit)d deep.")


class BadJSON(Refusal):
    code = "bad_json"
    detail = _("The body is not valid JSON: %(cause)s")


class JSONObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            body = json.loads(stream.read(), parse_constant=_refuse_constant)
        except RecursionError:
            raise TooDeep(limit=MAX_NESTING) from None
        except ValueError as error:
            raise BadJSON(cause=error) from None
        if not isinstance(body, dict):
            raise BadJSON(_("The body must be a JSON object."))
        _check_nesting(body)
        return body


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _check_nesting(body: dict[str, Any]) -> None:
    layer: list[Any] = [body]
    for _depth in range(MAX_NESTING):
        layer = [
            inner
            for outer in layer
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not layer:
            return
    raise TooDeep(limit=MAX_NESTING)


def read_date(value: str | None, field: str = "date") -> date:
    """Today in the site's time zone, if no date is given."""
    if not value:
        return timezone.localdate()
    try:
        day = date.fromisoformat(value) if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else None
    except ValueError:
        day = None
    if day is None or day.year not in YEARS:
        raise Invalid(
            field, gettext("Must be a date from the year 2000 on, written like 2027-01-31.")
        )
    return day
