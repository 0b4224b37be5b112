"""Lets a club's page list its contests, though `clubs` may not import `contests`."""

from django import template

from contests.lists import contests_of

register = template.Library()
register.simple_tag(contests_of)
