"""The ways in which a contest says no."""

from django.utils.translation import gettext_lazy as _

from core.refusals import Forbidden, NotFound, Refusal


class UnknownContest(NotFound):
    code = "unknown_contest"
    detail = _("There is no contest with this code. Check that the link is whole.")


class UnknownEntrant(NotFound):
    code = "unknown_entrant"
    detail = _("The contest has no such player.")


class MembersOnly(Forbidden):
    code = "members_only"
    detail = _("This contest is for a club’s members. If you are one, log in.")


class NotHost(Forbidden):
    code = "not_host"
    detail = _("Only the contest’s host can do this.")


class NotJoined(Forbidden):
    code = "not_joined"
    detail = _("You have not joined this contest.")


class Removed(Forbidden):
    code = "removed"
    detail = _("The host has removed you from this contest.")


class AlreadyPlaying(Refusal):
    status = 409
    code = "already_playing"
    detail = _("You have opened the game, so you are one of its players.")


class ContestFull(Refusal):
    status = 409
    code = "contest_full"
    detail = _("This contest is full. A contest can have at most %(limit)d players.")


class ContestOver(Refusal):
    status = 409
    code = "contest_over"
    detail = _("This contest is over.")


class NotOver(Refusal):
    status = 409
    code = "contest_not_over"
    detail = _("This contest is not over yet.")


class NotStarted(Refusal):
    status = 409
    code = "contest_not_started"
    detail = _("This contest has not started yet.")


class TooManyContests(Refusal):
    status = 409
    code = "too_many_contests"
    detail = _("You host %(limit)d contests that have yet to start. Start or end one first.")


class NoPlayers(Refusal):
    status = 409
    code = "no_players"
    detail = _("Nobody has joined yet, so the contest cannot start.")
