"""The words of the scripts in js/offline/, which fill in the {placeholders}."""

from django.utils.translation import gettext as _

from games.models import LevelName, Variant
from games.variants import levels_of


def device_words() -> dict[str, str]:
    names = {choice.value: str(choice.label) for choice in [*LevelName, *Variant]}
    return names | {
        "classicLevels": " ".join(levels_of(Variant.CLASSIC)),
        "arrived": _("This game is now in your history."),
        "cellsLeft": _("Cells left: {count}"),
        "contest": _("Contest"),
        "continue": _("Continue your game"),
        "dueBy": _("It counts only if you are online by {time}."),
        "fromStock": _("The site did not answer, so this is an unranked game from your device."),
        "given_up": _("Given up"),
        "inStock": _("Games on this device: {count}"),
        "keepOpen": _("This device cannot keep your moves. Leave this page open."),
        "keepOwn": _("Keep {own}, unranked"),
        "keepRanked": _("Keep {ranked} and stay ranked"),
        "lateCause": _(
            "You solved it in {own}, but your finish arrived late. "
            "The site’s clock had reached {ranked}, and only that time can be ranked."
        ),
        "lateTitle": _("Which time do you want to keep?"),
        "logIn": _("Log in"),
        "missed": _("The contest ended before your solve arrived."),
        "needsNetwork": _("You are offline. Help needs a connection to the site."),
        "noRoom": _("This browser’s storage is full or blocked. You can still play online."),
        "noneInStock": _("More when you are back online"),
        "notHere": _("That game is not on this device. It will open when you are back online."),
        "refused": _("Not accepted by the site"),
        "resume": _("Resume"),
        "sent": _("Your games have arrived"),
        "sessionEnded": _("Your session has ended. Your games are safe here until you log in."),
        "settingsKept": _("Saved on this device. The site will have them when you are online."),
        "solveMissed": _(
            "You solved it in {time}, but the contest ended before your solve arrived. "
            "Only the digits that arrived in time count."
        ),
        "solved": _("Solved"),
        "stockOut": _(
            "This device has no new game of that level. Try another level: "
            "more arrive when you are back online."
        ),
        "unranked": _("Games that start offline are not ranked."),
        "view": _("View"),
        "waiting": _("Waiting to be sent"),
        "willAsk": _(
            "This game is safe on this device, and is sent once you are online. "
            "If it arrives late, you choose which time to keep."
        ),
        "willArrive": _(
            "This game is safe on this device. It joins your history once you are online."
        ),
    }
