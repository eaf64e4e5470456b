import json
import subprocess
import sys

import pytest

from config.cli import main
from tests.support.site import NECTARCUP, Site

SIMULATE = ["simulate", "beesmart", "--bots", "hard,random", "--matches", "4", "--seed", "3"]


def run(capsys, arguments):
    try:
        status = main(arguments)
    except SystemExit as ending:
        status = ending.code
    return status, *capsys.readouterr()


def test_simulate_prints_one_json_value_that_its_seed_decides(capsys):
    status, printed, _ = run(capsys, [*SIMULATE, "--json"])
    summary = json.loads(printed)
    assert status == 0
    assert summary.keys() == {"matches", "win_share", "mean_actions", "mean_seconds"}
    assert (summary["matches"], len(summary["win_share"])) == (4, 2)
    assert sum(summary["win_share"]) == pytest.approx(1)
    assert run(capsys, [*SIMULATE, "--json"])[1] == printed
    assert run(capsys, [*SIMULATE, "--json", "--seed", "4"])[1] != printed


def test_simulate_loads_no_django_and_makes_no_data_folder(tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", NECTARCUP[1], *SIMULATE],
        env={"NECTARCUP_DATA": str(tmp_path / "data")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Share of wins" in done.stdout
    assert "games.simulation" in done.stderr
    assert "django" not in done.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a command"),
        (["--loud"], "--loud"),
        (["up", "--port", "70000"], "from 0 to 65535"),
        (["up", "--web", "0"], "--web"),
        (["up", "--data", __file__], "a file is in the way"),
        (["verify", "--data"], "Give a folder"),
        (["simulate", "chess", "--bots", "hard,hard"], "no game 'chess'"),
        (["simulate", "beesmart"], "--bots"),
        ([*SIMULATE, "--bots", "hard,genius"], "no bot 'genius'"),
        ([*SIMULATE, "--matches", "0"], "--matches"),
        ([*SIMULATE, "--option", "pace"], "K=V"),
        ([*SIMULATE, "--option", "pace=warp", "--json"], "'pace' must be one of"),
    ],
)
def test_bad_usage_exits_2_with_a_sentence(capsys, arguments, cause):
    status, printed, complaint = run(capsys, arguments)
    assert (status, printed) == (2, "")
    assert cause in complaint
    assert len(complaint.splitlines()) == 1


@pytest.mark.parametrize(
    ("command", "cause"), [("showmigrations", "There is no site in"), ("fly", "no command 'fly'")]
)
def test_a_mistyped_folder_or_command_makes_nothing(scratch, command, cause):
    done = Site(scratch / "typo").run(command)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not (scratch / "typo").exists()
