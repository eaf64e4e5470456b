import re

import pytest

from games.refusal import Refusal
from tests.support.environment import TESTS
from tournaments.core.limits import LIFTED, Limits, network_of, read_limits


def test_a_limit_is_changed_or_lifted_by_its_variable():
    environment = {
        "NECTARCUP_LIMIT_JSON_DEPTH": "5",
        "NECTARCUP_LIMIT_SOCKETS_A_PLAYER": "0",
        "NECTARCUP_LIMIT_STALLED_SECONDS": "",
        "HOME": "/home/bee",
    }
    assert read_limits(environment) == Limits(json_depth=5, sockets_a_player=LIFTED)


@pytest.mark.parametrize(
    ("name", "value"), [("JSON_DEPHT", "5"), ("JSON_DEPTH", "-1"), ("JSON_DEPTH", "9" * 30)]
)
def test_a_wrong_name_or_value_is_named(name, value):
    with pytest.raises(Refusal, match=f"NECTARCUP_LIMIT_{name}"):
        read_limits({f"NECTARCUP_LIMIT_{name}": value})


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2:3") != network_of("2001:db8:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_the_manual_gives_every_limit_with_its_default():
    manual = (TESTS.parent / "docs/operating/limits.md").read_text()
    listed = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name.lower(): int(most.replace(",", "")) for name, most in listed} == vars(Limits())
