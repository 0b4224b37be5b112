"""The shapes of the reports' API."""

from typing import Any

from rest_framework import serializers as s

from core.api import Text
from curation.models import MAX_COMPLAINT_LENGTH


class ReportableSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`name`, `nickname`, `club` or `time`.")
    name = s.CharField(help_text="The player’s or the club’s. A guest’s is empty.")
    elapsed_ms = s.IntegerField(allow_null=True, help_text="For a time.")
    ticket = s.CharField(help_text="Send this to report it. It works only for you.")


class ReportableListSerializer(s.Serializer[Any]):
    results = ReportableSerializer(many=True)
    next_page = s.IntegerField(allow_null=True)


class NewReportSerializer(s.Serializer[Any]):
    ticket = Text()
    text = Text(required=False, allow_blank=True, max_length=MAX_COMPLAINT_LENGTH)
