"""The techniques in the order that they are taught, each with its level and its words."""

from dataclasses import dataclass

from django.urls import reverse

from games.engine.practice import first_level
from games.engine.techniques import TECHNIQUES, cages
from games.learn.examples import Thumbnail, thumbnail
from games.learn.lessons import LESSONS, Lesson
from games.learn.names import all_of
from games.models import LevelName, Variant
from games.stock import site_rules


@dataclass(frozen=True)
class Topic:
    technique: str
    level: LevelName
    heading: str  # its level, and the others that allow the same techniques
    lesson: Lesson

    @property
    def url(self) -> str:
        return reverse("technique", args=[self.technique])

    @property
    def picture(self) -> Thumbnail:
        return thumbnail(self.technique)


def topics() -> list[Topic]:
    rules = site_rules(Variant.CLASSIC)
    headings = {
        level.name: all_of(
            LevelName(other.name).label for other in rules if other.tier == level.tier
        )
        for level in rules
    }
    levels = {name: first_level(name, rules) for name in TECHNIQUES}
    return [
        Topic(name, LevelName(level), headings[level], LESSONS[name])
        for name, level in levels.items()
    ]


def killer_topics() -> list[Topic]:
    """The techniques that only a killer has. They share one heading."""
    rules, heading = site_rules(Variant.KILLER), str(Variant.KILLER.label)
    return [
        Topic(name, LevelName(first_level(name, rules)), heading, LESSONS[name])
        for name in cages.NAMES
    ]


def course_of(technique: str) -> list[Topic]:
    """The topics that are taught together with this one."""
    return killer_topics() if technique in cages.NAMES else topics()
