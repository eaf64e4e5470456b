"""Keeps people out of an organization's events."""

from django.db.models import Q

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.changes import changing
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.withdrawals import take_out
from tournaments.events.entries import entry_invitations
from tournaments.events.entries.selection import chosen_player, inform
from tournaments.events.models import Ban, EntryInvitation, EntryPlayer, Event
from tournaments.events.reads.bans import bans_for
from tournaments.events.reads.lineups import Lineup, lineup_of
from tournaments.events.rights import may_referee
from tournaments.events.staff_actions import organization_action
from tournaments.messages import Wording
from tournaments.notices.outbox import notify
from tournaments.organizations import audit
from tournaments.players.models import Player

_BANNED = Wording(
    "organization.banned",
    "You are banned from the events of {organization}. The reason given: {reason}",
)
_UNBANNED = Wording("organization.unbanned", "You can join the events of {organization} again.")
_PARTNER_GONE = Wording("entry.partner-withdrawn", "Your partner has been withdrawn from {event}.")


@organization_action
def ban_player(actor: Player, event: Event, player_id: int, reason: str) -> None:
    """Keeps one of this event's players out of all the organization's events.

    They and their bots are withdrawn from all that the organization has on.
    """
    team, player = chosen_player(event, player_id)
    if player.is_house_bot or player.deleted_at:
        raise Refusal(
            "not_a_person", "A house bot or a deleted account cannot be banned. Withdraw it."
        )
    if may_referee(player, event):
        raise Refusal(
            "is_staff", f"{player} helps to run these events. Take their role away first."
        )
    reason = audit.require_reason(reason)
    _, is_new = Ban.objects.get_or_create(
        organization=event.organization,
        player=player,
        defaults={
            "name": player.name if player.is_guest else "",
            "reason": reason,
            "created_by": actor,
            "created_at": clock.now(),
        },
    )
    if not is_new:
        return
    audit.record(actor, event, "player-banned", "Banned {who}.", who=player, reason=reason)
    theirs = Q(player=player) | Q(player__owner=player)
    invited = EntryInvitation.objects.filter(theirs, event__organization=event.organization_id)
    for invitation in invited.select_related("event", "player"):
        entry_invitations.close(invitation.event, [invitation], EntryInvitation.Status.WITHDRAWN)
    entered = EntryPlayer.objects.filter(
        theirs, event__organization=event.organization_id, event__ended_at=None
    )
    # In one order, so that two bans cannot each wait for the other's event.
    for member in entered.select_related("player").order_by("event_id", "pk"):
        _withdraw(actor, member.event_id, member.player)
    word = _BANNED(organization=event.organization.mention, reason=reason)
    inform(event, [Lineup(team.entry, (player,))], word, by_mail=True)


@organization_action
def unban_player(actor: Player, event: Event, player_id: int) -> None:
    """Lifts a ban. The player is put back into no event."""
    if ban := bans_for(event).filter(player=player_id).first():
        ban.delete()
        audit.record(actor, event, "player-unbanned", "Lifted the ban on {who}.", who=ban.player)
        notify([ban.player_id], "unbanned", _UNBANNED(organization=event.organization.mention))
        kept = ban.player.claims.filter(event__organization=event.organization_id)
        for kept_in in sorted(kept.values_list("event", flat=True)):
            with changing(kept_in, by=actor):
                pass  # A change ends by discarding the links that only the ban had kept.


def _withdraw(actor: Player, event_id: str, player: Player) -> None:
    with changing(event_id, by=actor) as event:
        team = lineup_of(player, event)
        if team is None or event.is_over:
            return
        # A ban protects people, so at the actor's own table it does not wait for other staff.
        take_out(event, [Lineup(team.entry, (player,))], by=actor)
        if not is_seeded(event, team.entry):
            audit.record(actor, event, "entry-withdrawn", "Withdrew {who}.", who=player)
        partners = tuple(one for one in team.players if one != player)
        inform(event, [Lineup(team.entry, partners)], _PARTNER_GONE(event=event.name))
