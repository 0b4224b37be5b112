"""Reading a puzzle from a picture."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.api import read_body
from core.gate import take_turn
from core.middleware import stated_length
from core.schema import refuses
from front.photos import MAX_BYTES, PictureTooLarge, UnreadablePhoto, data_url, read_own_photo
from solves.copies import CountsAsHelp, PuzzleInContest

_FORM_OVERHEAD = 65_536  # what a request holds besides the file


class PhotoSerializer(s.Serializer[Any]):
    photo = s.FileField(
        allow_empty_file=True, help_text="A photo of a printed 9×9 grid, or a screenshot."
    )
    as_help = s.BooleanField(
        default=False,
        help_text="Goes on after a 409 `counts_as_help`, and unranks the attempt that it named.",
    )


class ReadingWarningSerializer(s.Serializer[Any]):
    code = s.CharField(help_text="`cut_off_grid`, `handwriting` or `unsure_reading`.")
    detail = s.CharField(help_text="The cause, for people, in the request's language.")


class ReadingSerializer(s.Serializer[Any]):
    puzzle = s.CharField(help_text="81 digits, with 0 for a blank.")
    doubtful = s.ListField(child=s.IntegerField(), help_text="The cells to check, from 0.")
    picture = s.CharField(help_text="The straightened grid, as the `data:` URL of a JPEG.")
    warning = ReadingWarningSerializer(
        allow_null=True, help_text="Why the whole reading is not to be trusted."
    )


class Photos(APIView):
    parser_classes = (MultiPartParser,)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Before the CSRF check, which reads the whole form.
        if stated_length(request) > MAX_BYTES + _FORM_OVERHEAD:
            raise PictureTooLarge
        super().initial(request, *args, **kwargs)

    @extend_schema(request=PhotoSerializer, responses=ReadingSerializer)
    @refuses(UnreadablePhoto, PictureTooLarge, CountsAsHelp, PuzzleInContest)
    def post(self, request: Request) -> Response:
        """Read a puzzle from a picture, which is not stored.

        The body is `multipart/form-data`. Compare the reading with the picture, and then send it
        to `games/`. A game that you are playing gets `counts_as_help`, with its `attempt_id`.
        """
        body = read_body(PhotoSerializer, request)
        take_turn()
        data = body["photo"].read()
        reading = read_own_photo(current_player(request), data, as_help=body["as_help"])
        warning = reading.error and UnreadablePhoto(reading.error)
        reply = {
            "puzzle": reading.puzzle,
            "doubtful": reading.doubtful,
            "picture": data_url(reading.picture),
            "warning": warning and {"code": warning.code, "detail": str(warning)},
        }
        return Response(reply, headers={"Cache-Control": "no-store"})
