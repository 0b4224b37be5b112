"""Several servers or workers on one database, for requests that race."""

from collections import Counter
from contextlib import ExitStack
from itertools import cycle
from queue import SimpleQueue

import pytest

from tests.parallel import at_once
from tests.prepared_data import prepared_environment
from tests.remote import call, query, register
from tests.servers import Site

RIVALS = 50


class Cluster:
    def __init__(self, sites, environment):
        self.ports = [site.wait_until_ready().port for site in sites]
        self.environment = environment

    def register(self, name):
        return register(self.ports[0], name)

    def start(self, token, **wish):
        return call(self.ports[0], "attempts/", wish, token)[1]

    def race(self, path, bodies, tokens):
        """Returns how often each status came, and the replies. The servers take turns."""
        waiting = SimpleQueue()
        for _rival, *request in zip(range(RIVALS), cycle(self.ports), cycle(bodies), cycle(tokens)):
            waiting.put(request)

        def send():
            port, body, token = waiting.get()
            return call(port, path, body, token)

        statuses, replies = zip(*at_once(send, RIVALS), strict=True)
        return Counter(statuses), replies

    def query(self, sql):
        return query(self.environment, sql)

    def count(self, table, name=None):
        """Rows in the table, or only this player's."""
        own = f" WHERE player_id = {player_called(name)}" if name else ""
        return self.query(f"SELECT count(*) FROM {table}{own}")[0][0]


def player_called(name):
    user = f"SELECT id FROM accounts_user WHERE username = '{name}'"
    return f"(SELECT id FROM accounts_player WHERE user_id = ({user}))"


@pytest.fixture(scope="module", params=["postgresql", "sqlite"])
def cluster(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").create_database(migrated=True)
        servers, workers = "ab", "1"
    else:
        url, servers, workers = "", "a", "2"
    with ExitStack() as stack:
        sites = []
        for name in servers:
            environment = prepared_environment(folder / name, DATABASE_URL=url)
            sites.append(Site(environment, folder / f"{name}.log", ["--workers", workers]))
            stack.callback(sites[-1].stop)
        yield Cluster(sites, environment)
