"""Lets a club's page list its contests, though `clubs` may not import `contests`."""

from django import template

from contests.of_club import contests_of

register = template.Library()
register.simple_tag(contests_of)
