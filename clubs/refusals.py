"""The ways in which a club says no."""

from django.utils.translation import gettext_lazy as _

from core.refusals import Forbidden, NotFound, Refusal


class UnknownClub(NotFound):
    code = "unknown_club"
    detail = _("You are in no such club. If you joined it with an account, log in.")


class UnknownInvitation(NotFound):
    code = "unknown_invitation"
    detail = _("This invitation does not work. Ask the club’s owner for a new link.")


class UnknownMember(NotFound):
    code = "unknown_member"
    detail = _("The club has no such member.")


class NotOwner(Forbidden):
    code = "not_owner"
    detail = _("Only the club’s owner can do this.")


class UnknownSolve(NotFound):
    code = "unknown_solve"
    detail = _("No other member of the club has such a solve.")


class NotInClass(Forbidden):
    code = "not_in_class"
    detail = _("A class has no posts or reactions.")


class NotYourPost(Forbidden):
    code = "not_your_post"
    detail = _("Only whoever posted it, or the club’s owner, can take it down.")


class TooManyPosts(Refusal):
    status = 409
    code = "too_many_posts"
    detail = _("A club can have %(limit)d posts a day. Take one down, or post it tomorrow.")


class ClubFull(Refusal):
    status = 409
    code = "club_full"
    detail = _("This club is full. A club can have at most %(limit)d members.")


class TooManyClubs(Refusal):
    status = 409
    code = "too_many_clubs"
    detail = _("You can be in at most %(limit)d clubs. Leave one first.")


class MayNotTeach(Forbidden):
    code = "signup_closed"
    detail = _("On this site, an admin has to allow you to make a class or its pupils.")


class TooManyAssignments(Refusal):
    status = 409
    code = "too_many_assignments"
    detail = _("There can be at most %(limit)d assignments. Remove an old one first.")
