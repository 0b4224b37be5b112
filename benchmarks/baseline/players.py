"""Prints the credentials of some demo players. Run inside the site's shell."""

import json

from django.test import Client

from accounts.models import User
from accounts.tokens import issue_token
from games.stock import make_game
from solves.models import Attempt
from solves.play.finish import give_up


def print_credentials(players: int, stock: int) -> None:
    for _game in range(stock):
        make_game("easy")
    found = []
    for user in User.objects.order_by("pk")[:players]:
        for attempt in Attempt.objects.open().filter(player=user.player):
            give_up(user.player, attempt.pk)
        client = Client()
        client.force_login(user)
        found.append({"token": issue_token(user), "session": client.cookies["sessionid"].value})
    print(json.dumps(found))
