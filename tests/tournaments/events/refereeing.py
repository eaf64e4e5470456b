"""A referee's steps for tests: look at a change, apply it, and let the workers catch up."""

from frontend.management.commands.verify import CHECKS
from tests.support.rated import rate_all
from tournaments.events.decisions import deciding
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.deciding import Consent
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.driver import wakeups
from tournaments.events.models import TableMatch
from tournaments.events.reads.scoresheets import SideScore
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.commands import Arrive
from tournaments.matches.settling import settle_results
from tournaments.matches.store import submit
from tournaments.ratings import ledger
from tournaments.ratings.models import Rating


def won_by(played, winner):
    return [SideScore((9 if entry == winner else 3,)) for entry in played.sides]


def revision_of(played):
    return Match.objects.get(pk=played.match_id).revision


def look(cup, change):
    return deciding.preview(cup.organizer, cup.id, change)


def make(cup, change, replays=None, token=None):
    """After its preview. The workers then catch up."""
    consent = Consent("Misread", token or look(cup, change).token, replays)
    made = deciding.decide(cup.organizer, cup.id, change, consent)
    catch_up(cup)
    return made


def preview(cup, played, sheet):
    return look(cup, Correction(played.match_id, sheet, revision_of(played)))


def correct(cup, played, sheet, replays=None, token=None):
    return make(cup, Correction(played.match_id, sheet, revision_of(played)), replays, token)


def undo(cup, decision, replays=None):
    return make(cup, undo_of(cup.id, decision.pk), replays)


def catch_up(cup):
    settle_results(Result.objects.all(), [wakeups.note_results, ledger.note_results])
    rate_all()
    return cup.advance()


def begin(played):
    for seat in played.match.seats.all():
        submit(played.match_id, Arrive(seat.player_id))


def matches_of(cup):
    """In the order of opening, without those that were set aside."""
    standing = TableMatch.objects.filter(table__round__stage__event=cup.id, table__replaced_by=None)
    return list(standing.select_related("match").order_by("pk"))


def ratings():
    return {one.player.name: round(one.mu) for one in Rating.objects.select_related("player")}


def differences():
    return [found for check in CHECKS for found in check()]
