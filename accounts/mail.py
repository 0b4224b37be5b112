"""Emails reset links."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from accounts.resets import reset_path

# A family may share an address.
MAX_ACCOUNTS = 10

logger = logging.getLogger(__name__)
# Sent apart from the request: a slow mail server would show which accounts exist.
sender = ThreadPoolExecutor(1, "mail")


def mail_reset_links(name_or_email: str) -> None:
    matches = Q(name_key=name_key(name_or_email)) | Q(email__iexact=name_or_email)
    users = User.objects.filter(matches, is_active=True).exclude(email="")
    for user in users.order_by("pk")[:MAX_ACCOUNTS]:
        # Never the request's Host, which its sender chooses.
        context = {"name": user.username, "link": settings.SUDOKU_PUBLIC_URL + reset_path(user)}
        body = render_to_string("accounts/reset_mail.txt", context).strip()
        sender.submit(_send, EmailMessage(_("Choose a new password"), body, to=[user.email]))


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("Could not send a reset link. Check SUDOKU_EMAIL_URL. %r", error)
