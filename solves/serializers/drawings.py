"""The shape of a step's drawing."""

from typing import Any

from rest_framework import serializers as s


def _candidate(**options: Any) -> s.ListField:
    """A `[cell, digit]`."""
    return s.ListField(child=s.IntegerField(), min_length=2, max_length=2, **options)


class DrawnMarkSerializer(s.Serializer[Any]):
    kind = s.CharField(
        help_text="For the reason `pattern`, `opposite` or, on a filled cell, `ruling`. "
        "For the move `removed` or `placed`."
    )
    cell = s.IntegerField()
    digit = s.IntegerField()


class DrawnLinkSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`strong` or `weak`.")
    start = _candidate()
    end = _candidate()
    directed = s.BooleanField(help_text="Whether it is read from its start to its end only.")


class MeaningSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="That of a mark or a link, or `start`.")
    text = s.CharField()


class DrawingSerializer(s.Serializer[Any]):
    candidates = s.ListField(child=_candidate(), help_text="Each `[cell, digit]` to show.")
    marks = DrawnMarkSerializer(many=True, help_text="A later one replaces an earlier one.")
    links = DrawnLinkSerializer(many=True)
    start = s.ListField(child=_candidate(), help_text="Where a chain starts.")
    legend = MeaningSerializer(many=True)
