"""A referee has a match that is on start over."""

from dataclasses import replace

from games.refusal import Refusal
from tournaments.events.decisions import leaving, own_tables
from tournaments.events.driver import rounds
from tournaments.events.models import Event, TableMatch
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.scoresheets import find_match, void_outcome
from tournaments.events.staff_actions import referee_action
from tournaments.formats.contract import Opening
from tournaments.matches import rulings
from tournaments.organizations import audit
from tournaments.players.models import Player


@referee_action
def restart_match(actor: Player, event: Event, match_id: str, reason: str) -> None:
    """Voids a match that is on, and calls its players to a fresh one."""
    played, reason = find_match(event, match_id), audit.require_reason(reason)
    if played.match.is_over_the_board:
        raise Refusal("over_the_board", "Ask the players to start again, then enter the scores.")
    if played.match.revision:
        raise Refusal("match_over", "This match has ended. To have it played again, void it.")
    own_tables.require_impartial(actor, event, played)
    start_over(actor, event, played, reason)


def start_over(actor: Player, event: Event, played: TableMatch, reason: str) -> None:
    """The caller holds the lock, and has checked that the match is on and is played online."""
    why = f"A referee restarted this match: {reason}"
    void = replace(void_outcome(played.match), decided_by=actor.pk, reason=why)
    rulings.rule_result(played.match_id, void, replaces=0)
    _open_again(Excerpt(event, tables=[played.table_id]), played)
    text = "Restarted {match}." + own_tables.remark(actor, played)
    audit.record(
        actor, event, "match-restarted", text, match=played.title, reason=reason, is_public=True
    )


def _open_again(record: Excerpt, played: TableMatch) -> None:
    """In a paused event the driver does it, on resuming."""
    if record.pause:
        return
    table, sides = played.table, tuple(played.sides)
    field = record.facts_of(table.round.stage).by_id
    again = Opening(table.key, played.number + 1, sides, played.is_playoff)
    rounds.open_matches(record, table.round.stage, [again])
    # Afterwards, as it was at the first: someone who is left alone is still called to the table.
    if gone := [entry for entry in sides if not field[entry].may_come]:
        leaving.forfeit(record.event, gone, None)
