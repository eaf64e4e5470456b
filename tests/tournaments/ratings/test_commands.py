from io import StringIO

import pytest
from django.core.management import call_command

from config.cli import main
from config.management import NICENESS
from games.refusal import Refusal
from tests.support.rated import finish, members
from tournaments.ratings import refitting
from tournaments.ratings.formula import Parameters
from tournaments.ratings.models import LedgerRow, Pool, Rating
from tournaments.ratings.verification import differences

pytestmark = pytest.mark.django_db


class Terminal(StringIO):
    def isatty(self):
        return True


def run(*arguments):
    call_command(*arguments, stdout=(out := Terminal()))
    return out.getvalue()


@pytest.fixture
def pool(monkeypatch):
    """One in which luck plays no part."""
    monkeypatch.setattr(refitting, "FEWEST_MATCHES", 6)
    players = members("ann", "bob", "cat")
    for _ in range(6):
        finish(players)
    return Pool.objects.get()


def test_a_fit_stores_one_new_version_and_rebuilds(pool):
    finish(members("dan", "eve"), game="hummingbirds")
    top = Rating.objects.latest("mu").mu
    said = run("fit_ratings")

    pool = Pool.objects.get(pk=pool.pk)
    assert pool.version == 2
    assert pool.parameters.beta < pool.parameter_sets.get(version=1).beta
    assert Rating.objects.latest("mu").mu > top
    assert not list(differences())
    assert "log-loss" in said
    assert "hummingbirds has 1." in said
    assert "version 2 stays" in run("fit_ratings", "beesmart")


def test_a_dry_run_stores_nothing(pool):
    assert "dry run" in run("fit_ratings", "--dry-run")
    assert (Pool.objects.get().parameters, pool.parameter_sets.count()) == (Parameters(), 1)


def test_too_little_history_and_an_unknown_pool_are_refused():
    with pytest.raises(Refusal, match="No match has been rated"):
        run("fit_ratings")
    finish(members(*"abcd"), [1, 3, 1, 3], game="bee-careful", options={"teams": True})
    with pytest.raises(Refusal, match="needs 200 rated matches, and bee-careful/teams has 1"):
        run("fit_ratings", "bee-careful/teams")
    with pytest.raises(Refusal, match="The pools are: bee-careful/teams"):
        run("rebuild_ratings", "chess")


def test_a_rebuild_repairs_the_ledger_and_shows_its_progress(pool):
    LedgerRow.objects.filter(position=2).delete()
    assert "#] 100%" in run("rebuild_ratings")
    assert not list(differences())


def test_the_command_line_reaches_the_site(pool, monkeypatch, capsys):
    def manage(name, arguments):
        assert arguments.pop(0) == "--data=here"
        call_command(name, *arguments)

    monkeypatch.setattr("config.management.manage", manage)
    assert main(["ratings", "fit", "beesmart", "--dry-run", "--data", "here"]) == 0
    assert "dry run" in capsys.readouterr().out
    assert main(["ratings", "rebuild", "chess", "--data", "here"]) == 2


def test_a_rebuild_gives_way_to_the_site_and_other_commands_do_not(pool, monkeypatch):
    lowered = []
    monkeypatch.setattr("config.management.give_way", lowered.append)
    monkeypatch.setattr("config.management._is_supplied", lambda: True)
    monkeypatch.setattr("config.management.execute_from_command_line", lambda _: None)
    assert (main(["verify"]), lowered) == (0, [])
    assert (main(["ratings", "rebuild"]), lowered) == (0, [NICENESS])
