"""Reads a JSON body, whose size the middleware has checked."""

import json
from collections.abc import Mapping
from typing import IO, Any, NoReturn

from django.utils.translation import gettext_lazy as _
from rest_framework.parsers import BaseParser

from core.refusals import Refusal

MAX_NESTING = 16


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
