"""`scripts/setup` says truly why it cannot install."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from scripts.bootstrap import SUITS, explain_failure
from tests.support.environment import TESTS

ROOT = TESTS.parent


@pytest.mark.parametrize("minor", range(10, 17))
def test_the_scripts_take_the_pythons_that_the_project_declares(minor):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    pretending = f"import sys; sys.version_info = (3, {minor}, 0); {SUITS}"
    status = subprocess.run([sys.executable, "-S", "-c", pretending], check=False).returncode
    assert (status == 0) == (f"3.{minor}.0" in SpecifierSet(declared))
    assert SUITS in (ROOT / "scripts/setup").read_text()


def test_a_python_that_is_too_new_is_named(tmp_path):
    python = tmp_path / "python3"
    python.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.15.0\n')
    python.chmod(0o755)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    done = subprocess.run(
        [ROOT / "scripts/setup"],
        env={"PATH": tmp_path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert "or 3.14, and found Python 3.15.0" in done.stderr


def test_only_a_failed_download_is_put_down_to_the_internet():
    assert "internet" in explain_failure("Retrying after connection broken by 'NewConnectionError'")
    assert "internet" not in explain_failure("ERROR: Failed building wheel for numpy")
    assert "disk is full" in explain_failure("[Errno 28] No space left on device")
