import pytest
from django.core.management import CommandError, call_command

from tests.support.matches import StoredTable
from tournaments.matches.models import LogEntry, Match, Result, Seat

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Result.objects.update(places=[1, 2]),
        lambda: Match.objects.update(status="playing"),
        lambda: Seat.objects.filter(number=1).update(player=None),
        lambda: LogEntry.objects.filter(kind="left").delete(),
        lambda: LogEntry.objects.filter(kind="woke").delete(),
        lambda: LogEntry.objects.filter(kind="acted").update(body={"action": {"type": "win"}}),
    ],
)
def test_verify_passes_a_sound_site_and_names_a_match_that_was_tampered_with(tamper, time, capsys):
    table = StoredTable().start(time)
    table.act(1)
    table.act(1, {"type": "resign"})
    call_command("verify")
    assert "No differences" in capsys.readouterr().out

    tamper()
    with pytest.raises(CommandError) as failure:
        call_command("verify")
    assert failure.value.returncode == 1
    assert f"Match {table.id}: " in capsys.readouterr().out
