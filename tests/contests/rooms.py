"""A contest with players, and a clock that the test moves."""

from datetime import timedelta

from django.utils import timezone

from contests import hosting, joining, making
from contests.joining import enter
from contests.polling import describe
from games.models import Game
from services.finish import finish
from solves.moves import NewBatch
from solves.play.finish import give_up
from solves.play.save import save_moves
from tests import factories


class Clock:
    def __init__(self, monkeypatch):
        self.now = timezone.now()
        # Not `timezone.now`, since a field's default holds that function itself.
        monkeypatch.setattr("django.utils.timezone.datetime", _frozen(self))

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)


def _frozen(clock):
    class Frozen(timezone.datetime):
        @classmethod
        def now(cls, tz=None):
            return clock.now

    return Frozen


class Room:
    """The first name is the host's."""

    def __init__(self, clock, *names, variant="classic", **plan):
        self.clock = clock
        self.players = {name: factories.make_player(name) for name in names}
        self.host = self.players[names[0]]
        self.contest = making.make(self.host, "easy", variant, **plan)
        for name in names[1:]:
            joining.join(self.players[name], self.contest)

    def __getitem__(self, name):
        return self.players[name]

    def begin(self):
        hosting.start(self.host, self.contest)
        self.clock.wait(5)
        return self

    def open(self, name):
        return enter(self[name], self.contest.code)[0]

    def fill(self, name, right, wrong=0):
        attempt = self.open(name)
        moves = self._winning_moves()[: right + wrong]
        for move in moves[right:]:
            move["digit"] = move["digit"] % 9 + 1
        save_moves(self[name], attempt.pk, NewBatch(attempt.revision, "some", moves))

    def solve(self, name):
        attempt = self.open(name)
        batch = NewBatch(attempt.revision, "last", self._winning_moves())
        return finish(self[name], attempt.pk, attempt.game.answer, batch)

    def give_up(self, name):
        give_up(self[name], self.open(name).pk)

    def seen_by(self, name=None):
        return describe(self.contest, self.players.get(name))

    def table(self, *fields):
        return [tuple(row[field] for field in fields) for row in self.seen_by()["standings"]]

    def _winning_moves(self):
        game = Game.objects.get(pk=self.contest.game_id)
        return factories.winning_moves(game.puzzle, game.answer)
