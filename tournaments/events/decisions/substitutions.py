"""A substitute takes over an entry, with its seed and points, from its next match on."""

from collections.abc import Collection
from dataclasses import dataclass, field

from games.refusal import Refusal
from tournaments.events.changes import require_not_over
from tournaments.events.decisions import handing_over, presence, redraw
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.returning import left_by_choice
from tournaments.events.entries.entry_invitations import needs_invitation
from tournaments.events.entries.roster import require_unseated
from tournaments.events.entries.selection import chosen_player
from tournaments.events.models import Decision, Event, ScoreReport
from tournaments.events.reads.bans import bans_for, require_not_banned
from tournaments.events.reads.lineups import Lineup, entry_of
from tournaments.formats.facts import Status
from tournaments.players.former_names import remember
from tournaments.players.models import Player


@dataclass(frozen=True)
class Substitution(Change):
    player_id: int
    who: str = ""
    """As it was typed."""
    substitute: Player | None = field(default=None, repr=False)
    """Whom that stands for. A preview does without, since it may not make a new guest."""

    kind = Decision.Kind.SUBSTITUTION

    def entries(self, event: Event) -> Collection[int]:
        return event.entries.filter(members__player=self.player_id).values_list("pk", flat=True)

    def make(self, draft: Draft) -> None:
        event = draft.before.event
        if not (self.undoes and event.status == Event.Status.FINISHED):
            require_not_over(event)
        entered, player = chosen_player(event, self.player_id)
        handing_over.require_place(entered)
        team = draft.roster[entered.id]
        substitute = self.substitute or handing_over.suppose_substitute(event, self.who)
        if substitute.pk:
            handing_over.require_no_place(event, substitute)
            require_not_banned(event, [substitute])
            require_unseated(event, {substitute.pk: team.id})
        draft.title = f"Substitute {substitute.name} for {player.name}"
        if self._only_invites(draft, substitute):
            draft.notes.append(f"{substitute.name} is invited. Nothing changes until they accept.")
            draft.offers_choice = False
        presence.remember(draft, team)
        draft.decision.former["number"] = team.players.index(player) + 1
        draft.decision.replaced_player = player
        players = tuple(substitute if one == player else one for one in team.players)
        draft.roster[team.id] = Lineup(team.entry, players)
        draft.forget_derived()
        self._bring_back(draft, draft.roster[team.id], substitute)
        draft.notes += _on_matches(draft, team, player, substitute)
        draft.later(_hand_over, draft, entered, player, substitute)

    def _only_invites(self, draft: Draft, substitute: Player) -> bool:
        if self.substitute or not (substitute.pk and draft.actor):
            return False
        return not entry_of(substitute, draft.event) and needs_invitation(substitute, draft.actor)

    def _bring_back(self, draft: Draft, team: Lineup, substitute: Player) -> None:
        """Unless the partner who stays is banned, or chose to leave."""
        assert draft.actor, "An organizer makes every substitution."
        if self.undoes:
            presence.put_back(draft, team, presence.former_presence(self.undoes, team.id))
            return
        partners = [one for one in team.players if one is not substitute]
        leaver = left_by_choice(team.entry, draft.actor)
        is_out = draft.before.status_of(draft.before.roster[team.id]) is not Status.PRESENT
        is_barred = bans_for(draft.event).filter(player__in=partners).exists()
        if is_out and not is_barred and leaver not in partners:
            presence.come_back(draft, team)
        presence.require_room(draft)

    def announce(self, draft: Draft) -> None:
        (entry,) = draft.decision.entries
        player, number = draft.decision.replaced_player, draft.decision.former["number"]
        assert player, "It is kept for as long as the decision is being made."
        team = draft.roster[entry]
        substitute = team.players[number - 1]
        text = handing_over.SUBSTITUTED
        draft.log("entry-substituted", text, who=player, substitute=substitute)
        handing_over.tell_of_substitute(draft.event, team, player, substitute)


def undo_of(decision: Decision) -> Substitution:
    """Whoever was replaced takes the place again, under the name that they had."""
    player, name = decision.replaced_player, decision.replaced_name
    if player is None or player.deleted_at:
        raise Refusal("no_entrant", "The person who was replaced is no longer on this site.")
    members = decision.event.entries.get(pk=decision.entries[0]).members
    holder = members.get(number=decision.former["number"]).player_id
    substitute = player.shown_as(name.name) if name else player
    return Substitution(holder, substitute=substitute, undoes=decision)


def _on_matches(draft: Draft, team: Lineup, player: Player, substitute: Player) -> list[str]:
    on = [played for played in draft.running() if team.id in played.sides]
    begun = redraw.started_matches(draft, on)
    if draft.event.is_over_the_board:
        begun = [one for one in on if ScoreReport.objects.filter(table_match=one).exists()]
    return [
        f"{substitute.name} takes the place with its points."
        f" The matches that {player.name} has played stay theirs, and so do the ratings.",
        *(
            f"{one.title} has begun, so whoever sits there plays it to its end."
            if one in begun
            else f"{substitute.name} has the seat at {one.title}."
            for one in on
        ),
    ]


def _hand_over(draft: Draft, team: Lineup, player: Player, substitute: Player) -> None:
    event, name = draft.before.event, player.name
    handing_over.hand_over(event, team, player, substitute)
    if not player.deleted_at:
        remember(player, [name], event.pk)
        draft.decision.replaced_name = player.former_names.filter(event=event.pk, name=name).first()
