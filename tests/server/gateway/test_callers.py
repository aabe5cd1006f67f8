import pytest

from gliomaseg.server.gateway.callers import Caller


@pytest.mark.parametrize(
    ("rule", "title", "address", "admitted"),
    [
        ("PACS", "PACS", "127.0.0.9", True),
        ("PACS", "pacs", "127.0.0.9", False),
        ("PACS@127.0.0.1", "PACS", "127.0.0.1", True),
        ("PACS@127.0.0.1", "PACS", "::ffff:127.0.0.1", True),
        ("PACS@127.0.0.1", "PACS", "127.0.0.10", False),
        ("PACS@127.0.1.0/24", "PACS", "127.0.1.200", True),
        ("PACS@127.0.1.0/24", "PACS", "127.0.2.1", False),
        ("PACS@127.0.1.0/24", "PACS", "::1", False),
        ("PACS@localhost", "PACS", "127.0.0.1", True),
        ("MR@1@::1", "MR@1", "::1", True),
    ],
)
def test_who_is_admitted(rule, title, address, admitted):
    assert Caller.parse(rule).admits(title, address) is admitted
