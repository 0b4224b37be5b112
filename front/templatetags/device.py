"""Gives a shell the words that its scripts need."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from front.device_words import device_words

register = template.Library()


@register.simple_tag
def offline_words() -> SafeString:
    return json_script(device_words(), "offline-words")
