"""How a player stands at each technique, and which one to practise next."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.engine.techniques import TECHNIQUES, cages
from games.learn.names import technique_name
from progress.models import DRILLS_A_ROUND, Drill, DrillOutcome, MissedStep
from solves.models import Attempt

# Only the latest drills count, so that a poor start does not follow a player for ever.
RECENT = 10
SHARE_TO_LEARN = 0.8


@dataclass(frozen=True)
class Standing:
    technique: str
    answered: int = 0  # of the latest `RECENT`
    right: int = 0
    waiting: int = 0  # missed steps that have not yet been answered rightly

    @property
    def share(self) -> float:
        return self.right / self.answered if self.answered else 0

    @property
    def learnt(self) -> bool:
        return self.answered >= DRILLS_A_ROUND and self.share >= SHARE_TO_LEARN


@dataclass(frozen=True)
class Advice:
    technique: str
    why: str

    @property
    def name(self) -> str:
        return technique_name(self.technique)

    @property
    def url(self) -> str:
        return reverse("drill", args=[self.technique])


def standings(player: Player | None) -> dict[str, Standing]:
    """For every technique, easiest first, and then for those of a killer."""
    names = [*TECHNIQUES, *cages.NAMES]
    if player is None:
        return {name: Standing(name) for name in names}
    age = Window(RowNumber(), partition_by=F("round__technique"), order_by=["-answered_at", "-pk"])
    drills = Drill.objects.filter(round__player=player).exclude(outcome="")
    latest = drills.annotate(age=age).filter(age__lte=RECENT)
    recent = list(latest.values_list("round__technique", "outcome"))
    answered = Counter(name for name, _outcome in recent)
    right = Counter(name for name, outcome in recent if outcome == DrillOutcome.RIGHT)
    missed = MissedStep.objects.waiting_for(player)
    waiting = dict(missed.values_list("technique").annotate(Count("pk")))
    return {
        name: Standing(name, answered[name], right[name], waiting.get(name, 0)) for name in names
    }


def what_next(player: Player | None, known: dict[str, Standing]) -> Advice:
    """`known` is the player's `standings`. Of equals, the easier technique comes first."""
    most_missed = max(known.values(), key=lambda one: one.waiting)
    if count := most_missed.waiting:
        why = ngettext(
            "You got stuck on it once in your games.",
            "You got stuck on it %(count)d times in your games.",
            count,
        )
        return Advice(most_missed.technique, why % {"count": count})
    if shaky := [one for one in known.values() if one.answered and one.share < SHARE_TO_LEARN]:
        weakest = min(shaky, key=lambda one: one.share)
        why = _("In your latest drills, you got %(right)d of %(answered)d right.")
        return Advice(weakest.technique, why % vars(weakest))
    if (needed := _hardest_of_last_game(player)) in known and not known[needed].learnt:
        return Advice(needed, _("It was the hardest technique in your last game."))
    # Nobody is sent on to a killer's techniques who has not met them.
    known = {name: one for name, one in known.items() if name in TECHNIQUES}
    to_learn = [name for name, one in known.items() if not one.learnt]
    # Whoever has learnt a hard technique is not sent back to the first one.
    onward = list(takewhile(lambda one: not one.learnt, reversed(known.values())))
    if 0 < len(onward) < len(known):
        return Advice(onward[-1].technique, _("It is the next step up from what you know."))
    if to_learn:
        return Advice(to_learn[0], _("It is the easiest one that you have not learnt yet."))
    weakest = min(reversed(known.values()), key=lambda one: one.share)
    return Advice(weakest.technique, _("You have learnt them all. Keep this one fresh."))


def _hardest_of_last_game(player: Player | None) -> str:
    if player is None:
        return ""
    latest = Attempt.objects.over().filter(player=player).order_by("-finished_at")
    return latest.values_list("game__hardest", flat=True).first() or ""
