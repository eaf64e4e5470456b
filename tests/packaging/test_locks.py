import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.environment import TESTS

PROJECT = tomllib.loads((TESTS.parent / "pyproject.toml").read_text())
RUN = PROJECT["project"]["dependencies"]


def pins(name):
    lines = (TESTS.parent / "requirements" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    ("name", "wanted"), [("run", RUN), ("dev", RUN + PROJECT["dependency-groups"]["dev"])]
)
def test_a_lock_pins_all_that_the_project_asks_for(name, wanted):
    versions = {
        pin.name: str(pin.specifier).removeprefix("==") for pin in map(Requirement, pins(name))
    }
    for requirement in map(Requirement, wanted):
        version = versions.get(canonicalize_name(requirement.name))
        assert version, f"Run scripts/lock: {requirement} is missing."
        assert version in requirement.specifier, f"Run scripts/lock: {requirement} is not met."


def test_tests_run_on_the_packages_that_the_site_does_and_no_lock_names_a_server():
    assert set(pins("run")) <= set(pins("dev"))
    assert not [pin for pin in pins("dev") if "://" in pin]
