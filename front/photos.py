"""A picture that a player brings, and why it cannot be read."""

from base64 import b64encode
from io import BytesIO

from django.utils.translation import gettext_lazy as _
from PIL.Image import Image

from accounts.models import Player
from core.refusals import Refusal
from games.engine.formats import Entry
from games.engine.photos import BadPhoto, Reading, read_photo
from solves.copies import assess_entered

# Less than the engine reads. With its form, it must fit in `core.middleware.MAX_UPLOAD_BYTES`.
MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 1_000_000
SHOWN_PIXELS = 576

CAUSES = {
    "picture_too_large": _("This picture is larger than %(limit)s MB. Try a smaller one."),
    "too_many_pixels": _("This picture has more than %(limit)s megapixels. Try a smaller one."),
    "picture_format": _("We cannot open this kind of file. Try a JPEG or PNG picture."),
    "no_grid": _("We found no 9×9 Sudoku in this picture. Try again closer, in good light."),
    "cut_off_grid": _("Part of the grid is cut off. Take a picture with all four edges in it."),
    "handwriting": _("We cannot read handwriting. Check each cell."),
    "unsure_reading": _("This picture was hard to read. Check each cell against it."),
}


class UnreadablePhoto(Refusal):
    """Its code is the engine's cause."""

    detail = _("No puzzle can be read from this picture.")

    @classmethod
    def codes(cls) -> list[str]:
        return ["too_many_pixels", "picture_format", "no_grid", "cut_off_grid"]

    def __init__(self, error: BadPhoto) -> None:
        super().__init__(CAUSES[error.cause], **error.details)
        self.code = error.cause


class PictureTooLarge(Refusal):
    status = 413
    code = "picture_too_large"
    detail = CAUSES[code]

    def __init__(self) -> None:
        super().__init__(limit=MAX_MEGABYTES)


def read_own_photo(player: Player | None, data: bytes, *, as_help: bool) -> Reading:
    if len(data) > MAX_BYTES:
        raise PictureTooLarge
    try:
        reading = read_photo(data)
    except BadPhoto as error:
        raise UnreadablePhoto(error) from error
    # The reader mends by solving, so it would tell whether the digits of a game in play are right.
    assess_entered(player, Entry(1, reading.puzzle), as_help=as_help)
    return reading


def data_url(picture: Image) -> str:
    """A small JPEG inside its own address, so that the site need not keep it."""
    small, file = picture.copy(), BytesIO()
    small.thumbnail((SHOWN_PIXELS, SHOWN_PIXELS))
    small.save(file, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
