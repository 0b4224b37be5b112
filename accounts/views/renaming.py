"""The page on which a player chooses the new name that was asked of them."""

from allauth.account.utils import get_next_redirect_url
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.forms import PlainFields
from accounts.players import require_player
from accounts.renaming import RenameNotAsked, choose_name
from core.refusals import Invalid

NEW_NAME = _("Your name is now %(name)s. Log in with it from now on.")


class RenameForm(PlainFields, forms.Form):
    username = forms.CharField(
        label=_("New name"), widget=forms.TextInput({"autocomplete": "username", "dir": "auto"})
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rename(request: HttpRequest) -> HttpResponse:
    player, destination = require_player(request), get_next_redirect_url(request) or "/"
    if request.method != "POST" and not player.must_rename:
        return HttpResponseRedirect(destination)
    form = RenameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            user = choose_name(player, form.cleaned_data["username"])
        except Invalid as refusal:
            form.add_error("username", refusal.reason)
        except RenameNotAsked:
            # Another device has chosen the name since this page was opened.
            messages.info(request, NEW_NAME % {"name": request.user.get_username()})
            return HttpResponseRedirect(destination)
        else:
            messages.success(request, NEW_NAME % {"name": user.username})
            return HttpResponseRedirect(destination)
    return render(request, "accounts/rename.html", {"form": form, "next": destination})
