import pytest

from games.refusal import Refusal
from tests.tournaments.matches.referee.table import Table, garden
from tournaments.matches.referee.commands import Rule
from tournaments.matches.referee.outcome import Outcome, Source


def ruling(places, replaces=0, **more):
    return Rule(Outcome(Source.REFEREE, places, (0,) * len(places), **more), replaces)


def test_a_ruling_ends_a_match_and_another_revises_it():
    table = garden()
    table.do(ruling((2, 1)))
    assert (table.state.status, table.asked) == ("finished", [])
    table.do(Rule(Outcome(Source.VOID, (1, 1), (0, 0)), replaces=1))
    assert (table.state.status, table.state.revision) == ("abandoned", 2)


def test_two_rulings_on_the_same_result_do_not_overwrite_each_other():
    table = garden()
    table.do(ruling((2, 1)))
    with pytest.raises(Refusal, match="has just changed"):
        table.do(ruling((1, 2)))


@pytest.mark.parametrize(
    "command",
    [
        ruling((1, 3)),
        ruling((1, 2, 1, 2)),
        ruling((1, 1, 3, 3)),
        ruling((1, 3, 1, 3), forfeits=(5,)),
    ],
)
def test_an_impossible_result_is_refused(command):
    with pytest.raises(Refusal) as refused:
        Table("bee-careful", "pppp", teams=True).do(command)
    assert refused.value.code == "bad_result"
