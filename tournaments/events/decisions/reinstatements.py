"""An organizer brings back entrants who were withdrawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.events.changes import require_not_over
from tournaments.events.decisions import presence
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.returning import BACK, require_may_ask_back
from tournaments.events.entries.selection import inform, players_of
from tournaments.events.models import Decision, Event
from tournaments.events.reads.bans import require_not_banned
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.events.rights import require_organizer
from tournaments.events.wording import some_names
from tournaments.formats.facts import Status
from tournaments.players.models import Player


@dataclass(frozen=True)
class Reinstatement(Change):
    """They are here again from now on. As an undo, it also offers to redraw the latest round."""

    entry_ids: tuple[int, ...]

    kind = Decision.Kind.REINSTATEMENT

    def entries(self, event: Event) -> Collection[int]:
        return self.entry_ids

    def authorize(self, actor: Player, record: Record) -> None:
        event, teams = record.event, self.teams(record.roster)
        require_organizer(actor, event)
        require_not_banned(event, players_of(teams))
        if not event.is_over:  # After the end they cannot come back by themselves.
            for team in teams:
                require_may_ask_back(team.entry, actor)

    def teams(self, roster: Mapping[int, Lineup]) -> list[Lineup]:
        """Those who are withdrawn and can play: a deleted account cannot."""
        chosen = (roster.get(entry) for entry in self.entry_ids)
        whole = (team for team in chosen if team and team.headcount == len(team.players))
        return [team for team in whole if team.entry.status == Status.WITHDRAWN]

    def make(self, draft: Draft) -> None:
        if draft.event.status != Event.Status.FINISHED:
            require_not_over(draft.event)
        if not (teams := self.teams(draft.roster)):
            raise Refusal("no_change", "They are not withdrawn, so there is nothing to take back.")
        draft.title = f"Bring back {some_names([team.name for team in teams])}"
        for team in teams:
            if self.undoes:
                presence.put_back(draft, team, presence.former_presence(self.undoes, team.id))
                draft.redraws_round_in = presence.last_stage(draft, team.id)
            else:
                presence.come_back(draft, team)
        presence.require_room(draft)
        withdrawals = draft.event.decisions.filter(kind=Decision.Kind.WITHDRAWAL)
        theirs = withdrawals.filter(entries__overlap=draft.decision.entries).order_by("pk")
        draft.since = self.undoes or theirs.last()

    def announce(self, draft: Draft) -> None:
        teams = [draft.roster[entry] for entry in draft.decision.entries]
        draft.log("entry-reinstated", "Put {who} back into the draws.", who=players_of(teams))
        inform(draft.event, teams, BACK(event=draft.event.name))
