from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag
def report_url(place: str, value: object, **details: object) -> str:
    """The page that lists what can be reported in a place. Empty details are left out."""
    query = {name: str(part) for name, part in {place: value, **details}.items() if part}
    return reverse("report", query=query)
