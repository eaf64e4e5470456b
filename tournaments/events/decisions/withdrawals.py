"""Entrants leave an event, whoever decided it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.events.changes import require_not_over
from tournaments.events.decisions import consequences, own_tables, presence, previews
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.deciding import carry_out
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.proposal import Proposal
from tournaments.events.decisions.scope import record_for
from tournaments.events.entries.registration import fill_places
from tournaments.events.entries.roster import remove_unseeded
from tournaments.events.entries.selection import inform, players_of
from tournaments.events.models import Decision, Event
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.events.reads.tables import running_matches
from tournaments.events.rights import require_organizer
from tournaments.events.wording import some_names
from tournaments.formats.facts import Status
from tournaments.messages import Wording
from tournaments.organizations.roles import ORGANIZING_ROLES
from tournaments.players.models import Player

WITHDRAWN = Wording("entry.withdrawn", "An organizer has withdrawn you from {event}.")
SMALL_FIELD = 64
"""Up to this size, one leaver may well change who goes on or end the event."""


@dataclass(frozen=True)
class Withdrawal(Change):
    """Those who are in the draws forfeit a match that is on, and are not seated again."""

    entry_ids: tuple[int, ...]

    kind = Decision.Kind.WITHDRAWAL

    def entries(self, event: Event) -> Collection[int]:
        return self.entry_ids

    def authorize(self, actor: Player, record: Record) -> None:
        require_organizer(actor, record.event)
        own_tables.require_may_remove(actor, record, self.entry_ids, ORGANIZING_ROLES)

    def make(self, draft: Draft) -> None:
        if not self.undoes:
            require_not_over(draft.event)
        chosen = (draft.roster.get(entry) for entry in self.entry_ids)
        if not (teams := [team for team in chosen if team and not team.is_gone]):
            raise Refusal("no_change", "They are out of the draws already.")
        draft.title = f"Withdraw {some_names([team.name for team in teams])}"
        for team in teams:
            if self.undoes:
                presence.put_back(draft, team, presence.former_presence(self.undoes, team.id))
            else:
                presence.leave(draft, team, Status.WITHDRAWN)

    def announce(self, draft: Draft) -> None:
        teams = [draft.roster[entry] for entry in draft.decision.entries]
        own_tables.log_removal(draft.actor, draft.before, draft.decision.entries)
        text = "Withdrew {who}." if draft.actor else "{who} withdrew."
        draft.log("entry-withdrawn", text, who=players_of(teams))
        if self.undoes:
            inform(draft.event, teams, WITHDRAWN(event=draft.event.name), by_mail=True)


def what_leaving_does(event: Event, team: Lineup) -> list[str]:
    """In sentences, before a withdrawal of one's own or a ban. Empty if it changes no draw."""
    if not (event.is_running and is_seeded(event, team.entry)) or team.is_gone:
        return []
    change = Withdrawal((team.id,))
    is_last_table = [team.id in one.sides for one in running_matches(event)[:2]] == [True]
    is_small = not event.entries.filter(is_waiting=False)[SMALL_FIELD:].exists()
    record = Record(event) if is_small or is_last_table else record_for(event, change)
    draft = Proposal(record, None, change).draft(replays=False)
    return previews.effects_of(draft).tables if draft.is_whole else consequences.on_entrants(draft)


def take_out(event: Event, teams: Sequence[Lineup], *, by: Player | None = None) -> None:
    """Those who are not yet seeded leave no trace. The caller holds the lock, and tells them.

    A lineup may name just the one of two partners who goes, but a seeded team leaves as one.
    `by` is whoever of the staff decided it.
    """
    unseeded = (team for team in teams if not is_seeded(event, team.entry))
    remove_unseeded(event, [player for team in unseeded for player in team.players])
    if seeded := [team.id for team in teams if is_seeded(event, team.entry) and not team.is_gone]:
        carry_out(by, event, Withdrawal(tuple(seeded)))
    else:
        fill_places(event)
