from importlib import import_module

from django.apps import apps

from accounts.models import Player
from clubs.membership import create_club, join
from core.jobs import finish_all
from curation.models import ClubRenaming
from ratings.models import GameEstimate
from tests.factories import make_player, solve


def test_an_upgrade_gives_stored_bans_and_renamings_their_effects(player):
    club = create_club(player, "Polite").club
    heir = join(make_player(), club.invitation)
    solve(player)
    ClubRenaming.objects.create(club=club, before="Rude", after="Polite")
    Player.objects.filter(pk=player.pk).update(banned=True)
    upgrade = import_module("curation.migrations.0007_follow_earlier_moderation").Migration
    for operation in upgrade.operations:
        operation.code(apps, None)
    finish_all()
    club.refresh_from_db()
    assert (club.refused_names, club.memberships.get(is_owner=True)) == (["Rude"], heir)
    assert GameEstimate.objects.get().solves == 0
