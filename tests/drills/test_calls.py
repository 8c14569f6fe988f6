from tests.consumers.calls import signal_only_between_the_two_ends
from tests.drills.test_two_servers import redis, servers

__all__ = ["redis", "servers"]


def test_a_call_is_signalled_across_two_servers(servers):
    signal_only_between_the_two_ends(*servers)
