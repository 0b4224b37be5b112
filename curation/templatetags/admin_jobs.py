"""Gives the admin's first page and its sidebar what `curation.first_page` works out."""

from django import template

from curation import first_page

register = template.Library()
register.filter(first_page.by_job)
register.filter(first_page.waiting)
