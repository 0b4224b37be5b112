"""The least that an authenticated write can cost on this stack."""

from django.urls import path
from django.utils import timezone
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from sudokusite import urls


class Baseline(APIView):
    permission_classes = (IsAuthenticated,)

    def post(self, request: Request) -> Response:
        updated = User.objects.filter(pk=request.user.pk or 0).update(last_login=timezone.now())
        return Response({"updated": updated})


urlpatterns = [path("api/v1/baseline/", Baseline.as_view()), *urls.urlpatterns]
