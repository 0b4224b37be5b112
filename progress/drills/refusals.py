from django.utils.translation import gettext_lazy as _

from core.refusals import NotFound, Refusal


class UnknownDrill(NotFound):
    code = "unknown_drill"
    detail = _("You have no such drill. It may belong to another account or browser.")


class DrillWithdrawn(Refusal):
    status = 409
    code = "drill_withdrawn"
    detail = _("This position can no longer be a drill. Another takes its place.")
