"""Dates in a query string."""

import re
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Invalid

YEARS = range(2000, 3000)


def read_date(value: str | None, field: str = "date") -> date:
    """Today in the site's time zone, if no date is given."""
    if not value:
        return timezone.localdate()
    try:
        day = date.fromisoformat(value) if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else None
    except ValueError:
        day = None
    if day is None or day.year not in YEARS:
        raise Invalid(field, _("Must be a date from the year 2000 on, written like 2027-01-31."))
    return day
