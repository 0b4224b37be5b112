"""The steps between levels, and changes of rules, in words."""

from math import inf
from typing import Any

from django.db.models import Field
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.sentences import counted
from curation.rule_history import Rules
from games.engine.levels import LevelRules
from games.learn.names import in_turn
from games.models import LevelName, VariantLevel
from ratings.level_steps import LEAST_PLAYERS, LEAST_SOLVES, Judgement, Step

RULE_FIELDS = ("tier", "ceiling", "blanks", "min_score", "max_score", "symmetry")
_FINDINGS = {
    Judgement.TOO_CLOSE: _(
        "%(upper)s takes only %(ratio)s times as long as %(lower)s (%(low)s to %(high)s): "
        "too close."
    ),
    Judgement.TOO_FAR: _(
        "%(upper)s takes %(ratio)s times as long as %(lower)s (%(low)s to %(high)s): too far apart."
    ),
    Judgement.FINE: _(
        "%(upper)s takes %(ratio)s times as long as %(lower)s (%(low)s to %(high)s): fine."
    ),
}
_REVERSED = _(
    "%(upper)s takes only %(ratio)s times as long as %(lower)s (%(low)s to %(high)s): "
    "too close, and in the wrong order."
)
_TOO_EARLY = ngettext_lazy(
    "%(upper)s takes about %(ratio)s times as long as %(lower)s (%(low)s to %(high)s): "
    "too early to tell. It takes roughly %(count)s more solve at these levels.",
    "%(upper)s takes about %(ratio)s times as long as %(lower)s (%(low)s to %(high)s): "
    "too early to tell. It takes roughly %(count)s more solves at these levels.",
    "n",
)
_FEW_PLAYERS = _(
    "%(lower)s to %(upper)s: too early to tell. "
    "It takes %(least)s players who have solved both levels. So far: %(players)s."
)
_FEW_SOLVES = _(
    "%(lower)s to %(upper)s: too early to tell. It takes %(least)s solves at each level, "
    "by players of more than one level. So far: %(lower_solves)s and %(upper_solves)s."
)


def step_sentence(step: Step) -> str:
    values = vars(step) | {
        "lower": LevelName(step.lower).label,
        "upper": LevelName(step.upper).label,
    }
    if step.interval is None:
        if step.players < LEAST_PLAYERS:
            return _FEW_PLAYERS % (values | {"least": LEAST_PLAYERS})
        return _FEW_SOLVES % (values | {"least": LEAST_SOLVES})
    values |= zip(("low", "ratio", "high"), (f"{one:.2f}" for one in step.interval), strict=True)
    if step.more_solves:
        return counted(_TOO_EARLY, step.more_solves, **values)
    return (_REVERSED if step.interval[-1] < 1 else _FINDINGS[step.verdict]) % values


def differences(before: Rules, after: Rules) -> list[str]:
    """A line for each level that changes, such as “Hard gets harder: min score 500 → 675”."""
    lines = []
    for old, new in zip(before, after, strict=True):
        changes = [
            f"{field.verbose_name} {_value(old, field)} → {_value(new, field)}"
            for field in VariantLevel._meta.fields
            if field.name in RULE_FIELDS and getattr(old, field.name) != getattr(new, field.name)
        ]
        if changes:
            values = {"level": LevelName(new.name).label, "changes": in_turn(changes)}
            lines.append(_direction(old, new) % values)
    return lines


def _direction(old: LevelRules, new: LevelRules) -> str:
    """It names one only if every change points that way. An empty limit is the highest."""
    limits = (
        (getattr(old, name), getattr(new, name))
        for name in ("tier", "blanks", "min_score", "max_score")
    )
    rises = {(inf if b is None else b) > (inf if a is None else a) for a, b in limits if a != b}
    if rises == {True}:
        return gettext("%(level)s gets harder: %(changes)s")
    if rises == {False}:
        return gettext("%(level)s gets easier: %(changes)s")
    return gettext("%(level)s: %(changes)s")


def _value(rules: LevelRules, field: "Field[Any, Any]") -> object:
    value = getattr(rules, field.name)
    return gettext("empty") if value is None else dict(field.flatchoices).get(value, value)
