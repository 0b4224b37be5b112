"""A site on which one player, Olga, has some of everything, for tests that visit every address."""

from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.tokens import issue_token, tokens_of
from clubs import managing
from clubs.membership import create_club, join
from curation.models import ImportJob, Report
from curation.reports import ReportTarget
from game_collections.editing import create_collection
from game_collections.playing import record_play
from games.dailies import daily_game
from games.models import Daily, Game
from progress.drills import next_drill
from progress.models import DrillRound
from solves.challenges import challenge_of, take_up
from solves.models import Ticket
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests import factories
from tests.classroom import Classroom
from tests.staged_contest import stage


class World:
    def __init__(self):
        self.owner = factories.make_player(
            "Olga", email="olga@example.org", password=factories.PASSWORD
        )
        Player.objects.filter(pk=self.owner.pk).update(private=True)
        self.token = issue_token(self.owner.user)
        self.token_key = tokens_of(self.owner.user).get().token_key
        self.friend = factories.make_player("Finn", email="finn@example.org")
        self._play()
        self._gather()
        self.room = Classroom("Zephyrine", teacher=self.owner)
        self.pupil = self.room.pupils["Zephyrine"]
        self.stock_game = _game("offline", Game.Status.OFFLINE)
        self.ticket = Ticket.objects.create(player=self.owner, game=self.stock_game)
        self.round = DrillRound.objects.create(player=self.owner, technique="x_wing")
        self.drill = next_drill(self.owner, self.round.pk)[1]
        self.daily = daily_game("easy", timezone.localdate())
        self.reserved = _game("reserved", Game.Status.RESERVED)
        tomorrow = timezone.localdate() + timedelta(days=1)
        self.scheduled = Daily.objects.create(date=tomorrow, level_id="easy", game=self.reserved)
        self.job = ImportJob.objects.create(name="old.txt", stage=ImportJob.Stage.DONE)

    def _play(self):
        self.solve = factories.solve(self.owner, game=_game("solved"))
        self.challenge = challenge_of(self.solve)
        self.game = _game("playing")
        self.friends_solve = factories.solve(self.friend, 90, self.game)
        self.playing = take_up(self.owner, challenge_of(self.friends_solve))[0]
        self.moves = factories.winning_moves(self.game.puzzle, self.game.answer)
        save_moves(self.owner, self.playing.pk, NewBatch(0, "first", self.moves[:3]))

    def _gather(self):
        owner = create_club(self.owner, "Hidden circle")
        managing.pin(owner, self.game)
        self.club = owner.club
        self.member = join(self.friend, self.club.invitation)
        games = [self.game, self.solve.game]
        self.collection = create_collection(self.owner, {"title": "Sunday papers"}, games)
        record_play(self.friends_solve, self.collection.code)
        self.inviting_club = create_club(self.friend, "Open house").club
        self.contest = stage(self.owner, self.friend, name="lobby")
        self.past_contest = stage(self.owner, self.friend, started_s=3600, name="past")
        self.entrant = self.contest.entrants.get(player=self.friend)

    def body_for(self, path):
        """What the call at this address would accept from Olga."""
        batch = {"revision": 1, "batch": "next", "moves": self.moves[3:]}
        blank = self.drill.grid.index("0")
        answer = {"kind": "eliminate", "cell": blank, "digit": self.drill.candidates[blank][0]}
        bodies = {
            "/drill-rounds/": {"technique": "pointing"},
            "/answer/": answer,
            "/attempts/": {"game": self.game.code},
            "/moves/": batch,
            "/finish/": {"board": self.game.answer, **batch},
            "/vote/": {"verdict": "about_right"},
            "/login/": {"username": "Olga", "password": factories.PASSWORD},
            "/register/": {"username": "Nina", "password": factories.PASSWORD},
            "/me/delete/": {"password": factories.PASSWORD},
            "/privacy/": {"private": False},
            "/games/": {"puzzle": self.solve.game.puzzle},
            "/print/": {"game": self.game.code},
            "/pin/": {"game": self.game.code},
            "/puzzles/": {"game": self.game.code},
            "/post/": {"game": self.game.code},
            "/take-down/": {"game": self.game.code},
            "/hand-over/": {"member": self.member.pk},
            "/reports/": {
                "ticket": ReportTarget(Report.Kind.NAME, self.friend.pk, "Finn").ticket(self.owner)
            },
            "/offline-games/": {
                "ticket": self.ticket.token,
                "key": "play",
                "status": "solved",
                "board": self.stock_game.answer,
                "moves": [],
                "started_at": self.ticket.issued_at.isoformat(),
                "elapsed_ms": 60_000,
            },
            "/assignments/": {"collection": self.collection.code},
            "/pupils/": {"names": ["Quillon"]},
            "/auth/pupil/": {"code": self.pupil.code},
            "/stock/": {"held": [self.ticket.token]},
            "/me/name/": {"username": "Olivia"},
        }
        if "/reactions/" in path:
            return {"kind": "wow"}
        if "/collections/" in path:
            return {"title": "Monday papers", "games": [self.daily.code]}
        if "/contests/" in path:
            bodies = {"/contests/": {"level": "easy"}, "/remove/": {"id": self.entrant.pk}}
        rename = {"name": "Renamed"} if "/clubs/" in path else {}
        return next((body for end, body in bodies.items() if path.endswith(end)), rename)


def _game(name, status=Game.Status.UNLISTED):
    return factories.make_game(seed=f"secret-seed-{name}", status=status)


@contextmanager
def undone():
    """Whatever is written inside is taken back, so that each request meets the same site."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
