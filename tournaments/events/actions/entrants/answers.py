"""What an invited account, or the owner of an invited bot account, says to the invitation."""

from games.refusal import Refusal
from tournaments.events.actions.entrants import entering, members
from tournaments.events.changes import changing, require_not_over, require_published
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.entries import entry_invitations
from tournaments.events.entries.entry_invitations import Status
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads.bans import require_not_banned
from tournaments.events.reads.lineups import Lineup, lineup_of
from tournaments.organizations import audit
from tournaments.players.models import Player


def accept_invitation(actor: Player, event_id: str, player_id: int) -> Lineup:
    """`player_id` is the actor's or their bot's. In a full event they go on the waitlist."""
    with changing(event_id, by=actor) as event:
        player = _answering_for(actor, player_id)
        if team := lineup_of(player, event):
            return team
        invitation = _unanswered(actor, event, player)
        require_not_over(event)
        if not invitation.is_open:
            raise Refusal("too_late", "It is too late to join this event, but you can watch.")
        if invitation.replaces:
            _take_over(event, invitation, invitation.replaces)
        else:
            entering.join_event(player, event_id)
        team = lineup_of(player, event)
        assert team is not None
        return team


def decline_invitation(actor: Player, event_id: str, player_id: int) -> None:
    with changing(event_id, by=actor) as event:
        invitation = _unanswered(actor, event, _answering_for(actor, player_id))
        entry_invitations.close(event, [invitation], Status.DECLINED)
        text = "Declined the invitation of {who}."
        audit.record(actor, event, "entry-invitation-declined", text, who=invitation.player)


def _answering_for(actor: Player, player_id: int) -> Player:
    player = actor if actor.pk == player_id else actor.bots.filter(pk=player_id).first()
    if player is None:
        raise Refusal("invitation_gone", "You can answer only for yourself and your own bots.")
    return player


def _unanswered(actor: Player, event: Event, player: Player) -> EntryInvitation:
    require_published(event)
    if invitation := entry_invitations.unanswered_at(event, actor).filter(player=player).first():
        return invitation
    raise Refusal("invitation_gone", "This invitation has been answered or withdrawn.")


def _take_over(event: Event, invitation: EntryInvitation, replaced: Player) -> None:
    require_not_banned(event, [invitation.player])
    team = lineup_of(replaced, event)
    if team is None:
        message = "The place that you were offered is gone. Ask the organizer for another."
        raise Refusal("no_place", message)
    change = Substitution(replaced.pk, substitute=invitation.player)
    members.put_in(invitation.invited_by, event, team, change)
