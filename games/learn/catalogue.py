"""The techniques in the order that they are taught, each with its level and its words."""

from dataclasses import dataclass

from django.urls import reverse

from games.engine.practice import first_level
from games.engine.techniques import TECHNIQUES
from games.learn.lessons import LESSONS, Lesson
from games.models import LevelName
from games.stock import site_rules


@dataclass(frozen=True)
class Topic:
    technique: str
    level: LevelName
    lesson: Lesson

    @property
    def url(self) -> str:
        return reverse("technique", args=[self.technique])


def topics() -> list[Topic]:
    rules = site_rules()
    return [Topic(name, LevelName(first_level(name, rules)), LESSONS[name]) for name in TECHNIQUES]
