"""A real PgBouncer in transaction mode, in front of a test's PostgreSQL server."""

import socket
import subprocess
from contextlib import contextmanager

from tests.programs import find_program
from tests.servers import free_port, wait_until

# Taking the server connections in turn makes a client meet all of them.
CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={server_port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


@contextmanager
def pgbouncer(postgres):
    """Gives a function that turns a database's URL into its URL through the pooler."""
    port = free_port()
    file = postgres.folder / "pgbouncer.ini"
    file.write_text(CONFIGURATION.format(server_port=postgres.port, port=port))
    file.chmod(0o644)
    command = [find_program("pgbouncer"), "--quiet", file]
    with subprocess.Popen(command, user=postgres.user) as process:
        try:
            wait_until(lambda: process.poll() is not None or _is_open(port))
            assert process.poll() is None, "PgBouncer did not start"
            yield lambda url: url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
