"""Who teaches a class, and which accounts they have power over: only those that it made."""

from django.utils.translation import gettext_lazy as _

from accounts.models import Player, is_pupil
from clubs.access import own_membership
from clubs.models import Membership
from core.refusals import Forbidden, NotFound


class NotTeacher(Forbidden):
    code = "not_teacher"
    detail = _("Only a teacher of a class can do this.")


class UnknownPupil(NotFound):
    code = "unknown_pupil"
    detail = _("The class has no such pupil. They may have been deleted.")


def own_teaching(player: Player | None, code: str) -> Membership:
    return require_teacher(own_membership(player, code))


def require_teacher(membership: Membership) -> Membership:
    if not membership.is_teacher:
        raise NotTeacher
    return membership


def find_pupil(teacher: Membership, pk: int) -> Membership:
    pupils = teacher.club.memberships.filter(is_pupil("player__"))
    pupil = pupils.select_related("player__user").filter(pk=pk).first()
    if pupil is None:
        raise UnknownPupil
    return pupil
