"""Random games through the page's scripts and the server, against a stopwatch.

The network takes no time here, so every time has to be right to the millisecond.
"""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.utils import timezone

from solves.play.start import start_game
from tests.clock import at
from tests.factories import make_player, winning_moves
from tests.programs import find_program

RUNS = 60
# In steps of a board's sightings, between which a crash would lose a moment.
WAITS_MS = [2_000, 4_000, 8_000, 10_000, 12_000, 36_000, 60_000, 62_000, 100_000, 400_000]


@dataclass
class Stopwatch:
    """The rules of docs/playing.md, with no network, storage or device in them."""

    relaxed: bool
    ranked: bool
    ms: int = 0
    away_ms: int = 0
    running: bool = True
    watched: bool = True
    witnessed: bool = True  # Whether the next board can know when the last was left.

    def wait(self, ms):
        if self.running and self.watched:
            self.ms += ms
        elif self.running:
            self.away_ms += ms

    def come_back(self, choice):
        """Gives the questions to expect."""
        is_free = self.relaxed and self.witnessed
        asks = not is_free and self.away_ms > (60_000 if self.witnessed else 120_000)
        question = "away" if self.witnessed else "silent"
        if asks and choice == "pause":
            self.ranked = False
        elif not is_free:
            self.ms += self.away_ms
        self.away_ms, self.watched, self.witnessed = 0, True, True
        return [question] if asks else []

    def arrive(self, late_ms, choice):
        asks = self.ranked and late_ms > 10_000
        if asks and choice == "pause":
            self.ranked = False
        elif asks or (late_ms <= 10_000 and not self.relaxed):
            self.ms += late_ms
        return asks


class Run:
    """One game. `send` gives the browser an event, and answers the requests that follow."""

    def __init__(self, node, api_as, game, seed):
        self.node, self.random, self.game = node, Random(seed), game
        player, relaxed = make_player(), seed % 3 == 0
        self.api, self.began = api_as(player), timezone.now()
        with at(self.began):
            self.attempt = start_game(player, game, relaxed=relaxed)[0]
        self.watch = Stopwatch(relaxed, ranked=not relaxed)
        self.now, self.page, self.is_cut = 0, "shown", False
        self.choice, self.asked, self.arrived, self.story = "keep", [], None, [seed]
        self.sender, self.notes = None, []
        # Neither device has the right time of day.
        epochs = [self.random.randrange(10**12, 2 * 10**12) for _device in range(2)]
        self.send("start", id=self.attempt.pk, epochs=epochs)

    def send(self, name, **details):
        self.story.append((name, details, self.choice))
        message = {"name": name, "choice": self.choice, **details}
        while True:
            print(json.dumps(message), file=self.node.stdin, flush=True)
            said = json.loads(self.node.stdout.readline())
            if "url" not in said:
                self.asked += said["asked"]
                return said
            message = self.serve(**said)

    def serve(self, url, method, now, body=""):
        with at(self.began + timedelta(milliseconds=now)):
            reply = self.api.generic(method, url, body, "application/json")
        if url.endswith("/finish/") and self.arrived is None:
            self.arrived, self.sender = now, "home" if self.page == "closed" else "board"
        return {"status": reply.status_code, "body": reply.json()}

    def wait(self, ms=None):
        ms = ms or self.random.choice(WAITS_MS)
        self.send("wait", ms=ms, asleep=self.page == "hidden" and self.random.random() < 0.5)
        self.now += ms
        self.watch.wait(ms)

    def choices(self):
        network = ["connect" if self.is_cut else "cut", "lose"]
        if self.page == "closed":
            return [*network, *network[:1] * 2, "open", "open", "home"]
        if self.page == "hidden":
            return [*network, "show", "show", "crash"]
        playing = (
            ["move", "pause", "pause", "swap", "desert"] if self.watch.running else ["resume"] * 6
        )
        return [*network, *playing, "hide", "close", "close", "crash"]

    def do(self, name):
        watch, details = self.watch, {}
        if name in ("swap", "desert"):
            return self.swap(crash=name == "desert")
        if name in ("cut", "connect"):
            self.is_cut = name == "cut"
        elif name in ("hide", "close", "crash"):
            self.page, watch.watched = "hidden" if name == "hide" else "closed", False
        elif name in ("pause", "resume"):
            watch.running, watch.ranked = name == "resume", False
            name, details = "command", {"call": name}
        elif name == "move":
            notes = [self.random.randint(1, 9)]
            self.notes.append(notes)
            details = {"move": {"cell": self.game.puzzle.index("0"), "notes": notes}}
        elif name == "lose":
            details = {"count": self.random.randint(1, 2)}
        elif name == "open":
            # A relaxed game's copy does not wait to hear of the other device, so it asks nothing.
            may_be_copy = watch.witnessed or not watch.relaxed
            details = {"early": may_be_copy and self.random.random() < 0.5}
        expected = watch.come_back(self.choice) if name in ("open", "show") else []
        if name in ("open", "show"):
            self.page = "shown"
        said = self.send(name, **details)
        assert [one for one in said["asked"] if one != "late"] == expected, self.story
        if self.page == "shown":
            assert said["clock"] == watch.ms, self.story
        return None

    def swap(self, crash):
        """The player leaves one device with every move saved, and takes up the other."""
        self.send("lose", count=0)
        self.do("connect")
        if crash:
            self.wait(8_000)
            self.do("move")
            self.watch.witnessed = False
        self.do("crash" if crash else "close")
        self.wait(self.random.choice([60_000, 120_000, 122_000, 400_000]) if crash else None)
        self.send("swap")
        self.send("lose", count=0)
        self.do("open")

    def wander(self, steps, names=None):
        for _step in range(steps):
            self.wait()
            self.choice = self.choice if names else self.random.choice(["keep", "keep", "pause"])
            self.do(self.random.choice([one for one in self.choices() if one in (names or [one])]))

    def play(self):
        if self.random.random() < 0.5:
            self.do("cut")
        self.wander(self.random.randrange(20))
        self.wait()
        if self.page != "shown":
            self.do("show" if self.page == "hidden" else "open")
        if not self.watch.running:
            self.do("resume")
        if self.random.random() < 0.7:
            self.do("cut")
        self.wait()

    def solve(self):
        moves = winning_moves(self.game.puzzle, self.game.answer)
        changes = [{"cell": move["cell"], "digit": move["digit"]} for move in moves]
        self.send("move", move={"changes": changes})

    def finish(self):
        """Gives the question that the finish should have brought, if any."""
        self.choice = self.random.choice(["keep", "pause"])
        self.solve()
        finished, self.watch.running = self.now, False
        self.deliver()
        return ["late"] if self.watch.arrive(self.arrived - finished, self.choice) else []

    def give_up(self):
        self.send("command", call="give-up")
        self.watch.running = self.watch.ranked = False
        self.deliver()
        return []

    def deliver(self):
        if self.is_cut:
            self.wander(self.random.randrange(4), ["close", "crash", "open", "lose", "home"])
            self.wait()
        self.send("connect")
        locked = self.random.random() < 0.5
        for _try in range(4):
            self.send("home", locked=locked) if self.page == "closed" else self.wait(6_000)
        self.attempt.refresh_from_db()

    def state(self):
        with at(self.began + timedelta(milliseconds=self.now)):
            return self.api.get(f"/api/v1/attempts/{self.attempt.pk}/").json()

    def saved_notes(self):
        changes = [one for move in self.state()["moves"] for one in move.get("changes", [move])]
        return [one["notes"] for one in changes if one.get("notes")]

    def follow(self, script):
        """Events in a given order, of which the stopwatch knows nothing. A number is seconds."""
        for word in script.split():
            if word.isdigit():
                self.wait(int(word) * 1000)
            elif word in ("pause", "resume", "give-up"):
                self.send("command", call=word)
            elif word == "move":
                cell = self.game.puzzle.index("0") if self.is_cut else self.game.puzzle.rindex("0")
                self.notes.append([len(self.notes) + 1])
                self.send("move", move={"cell": cell, "notes": self.notes[-1]})
            elif word == "solve":
                self.solve()
            else:
                self.is_cut = word == "cut" or (self.is_cut and word != "connect")
                self.send(word)


@pytest.fixture
def node():
    command = [find_program("node"), Path(__file__).with_name("device.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdout.readline()
        yield process


@pytest.mark.slow
@pytest.mark.needs("node")
def test_the_time_is_a_stopwatchs_whatever_happens_to_the_network_and_the_page(node, api_as, game):
    met = Counter()
    for seed in range(RUNS):
        run = Run(node, api_as, game, seed)
        run.play()
        questions = run.give_up() if seed % 10 == 9 else run.finish()
        attempt, watch = run.attempt, run.watch
        assert not attempt.is_open, run.story
        assert (attempt.clock_ms, attempt.ranked) == (watch.ms, watch.ranked), run.story
        assert [one for one in run.asked if one == "late"] == questions, run.story
        assert run.saved_notes() == run.notes, run.story
        if attempt.ranked:
            assert attempt.clock_ms == run.arrived
        met.update([*set(run.asked), (run.sender, watch.relaxed, attempt.ranked)])
    assert min(met["away"], met["late"], met["silent"]) >= 5
    for sender in ("board", "home"):
        assert met[sender, True, False]
        assert met[sender, False, True]
        assert met[sender, False, False]


RELAXED = 0  # A seed.
# The second device goes on from 0:20, where the first was left while it still had a network.
PHONE_THEN_LAPTOP = "20 close cut open {} close swap connect open 570 move 10 {} close swap 36000"


@pytest.mark.needs("node")
@pytest.mark.parametrize("sender", ["home", "open close"])
@pytest.mark.parametrize("phone", ["40 pause 10 resume", "move 40 pause 10 resume 8 move"])
@pytest.mark.parametrize("laptop", ["pause", ""])
def test_a_pause_that_arrives_after_play_elsewhere_changes_no_time(
    node, api_as, game, phone, laptop, sender
):
    run = Run(node, api_as, game, RELAXED)
    run.follow(f"{PHONE_THEN_LAPTOP.format(phone, laptop)} {sender} 3600 swap open")
    state = run.state()
    assert (state["status"], state["elapsed_ms"]) == ("paused" if laptop else "playing", 600_000)
    assert sorted(run.saved_notes()) == run.notes
    assert not run.asked


@pytest.mark.needs("node")
@pytest.mark.parametrize("laptop", ["pause", ""])
def test_a_game_taken_up_offline_after_play_elsewhere_runs_from_then(node, api_as, game, laptop):
    run = Run(node, api_as, game, RELAXED)
    run.follow(f"{PHONE_THEN_LAPTOP.format('', laptop)} cut open 30 connect")
    state = run.state()
    assert (state["status"], state["elapsed_ms"]) == ("playing", 630_000)


@pytest.mark.needs("node")
@pytest.mark.parametrize("ending", ["solve", "give-up"])
def test_an_old_copy_ends_a_game_no_earlier_than_its_last_move(node, api_as, game, ending):
    run = Run(node, api_as, game, RELAXED)
    run.follow(f"{PHONE_THEN_LAPTOP.format('', '')} cut open 40 {ending} close connect home")
    state = run.state()
    assert state["finished_at"]
    assert state["elapsed_ms"] == max(move["t"] for move in state["moves"]) == 590_000
