"""Creates the next date of a series from the usual terms of the latest, and invites to it."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import followers
from tournaments.events.actions.entrants import claims
from tournaments.events.actions.setup.rotation import next_turn
from tournaments.events.actions.setup.stored_terms import store_terms, store_usual, usual_terms
from tournaments.events.changes import EVENTS, changing, note_change
from tournaments.events.entries import entry_invitations
from tournaments.events.entries.registration import fill_places
from tournaments.events.entries.requirements import misfits
from tournaments.events.entries.roster import enter
from tournaments.events.models import EntryInvitation, EntryPlayer, Event, LeftOut, Recurrence
from tournaments.events.reads.lineups import read_roster
from tournaments.formats.facts import Status
from tournaments.notices.outbox import refresh_pages
from tournaments.organizations import audit
from tournaments.organizations.memberships import able_staff
from tournaments.organizations.roles import ORGANIZING_ROLES
from tournaments.players.models import Player


@transaction.atomic
def create_next(recurrence_id: int) -> None:
    """There is always one event to come, and never two. Dates that have passed are skipped.

    A series that a moderator has hidden waits until it is shown again.
    """
    to_come = Event.objects.filter(recurrence=recurrence_id, status=Event.Status.SCHEDULED)
    made = to_come.select_for_update(no_key=True).first()  # An event is locked before its series.
    recurrence = Recurrence.objects.select_for_update(no_key=True).get(pk=recurrence_id)
    latest = recurrence.events.order_by("occurrence").last()
    if made:
        with changing(made.pk) as event:
            invite_regulars(event)
    elif latest and not (latest.is_yet_to_start or latest.is_hidden or recurrence.stopped_at):
        if any(one.role in ORGANIZING_ROLES for one in able_staff(latest.organization)):
            _copy(latest, recurrence)
        else:
            recurrence.stopped_at = clock.now()  # Nobody is left who could stop it.
    recurrence.due_at, recurrence.attempts = None, 0
    recurrence.save()


def _copy(latest: Event, recurrence: Recurrence) -> None:
    event = Event(
        organization=latest.organization,
        created_by=latest.created_by,
        clock_rate=latest.clock_rate,
        recurrence=recurrence,
        occurrence=latest.occurrence + 1,
    )
    usual = usual_terms(latest)
    starts_at = recurrence.next_after(max(usual.starts_at, clock.now()))
    played, wanted = next_turn(replace(usual, starts_at=starts_at), recurrence)
    store_terms(event, played)
    store_usual(event, wanted)
    if not event.is_over_the_board and event.team_size == latest.team_size:
        bots = [team.players for team in read_roster(latest).values() if not team.people]
        enter(event, bots[: event.max_entrants])
    audit.record(None, event, "event-repeated", "Created the event as the next of its series.")
    invite_regulars(event)
    followers.announce(event)
    refresh_pages(EVENTS)
    note_change(latest.pk)


_Answer = EntryInvitation.Status


def invite_regulars(event: Event) -> None:
    """Keeps the people of a series by invitation invited, from each date to the next.

    Twice is as once, so it is asked again for latecomers. The caller holds the event's lock.
    """
    earlier = Event.objects.filter(
        recurrence=event.recurrence_id,
        occurrence__lt=event.occurrence,
        visibility=Event.Visibility.INVITED,
    )
    last = earlier.order_by("occurrence").last()
    if last is None or event.visibility != Event.Visibility.INVITED or event.is_hidden:
        return
    members = EntryPlayer.objects.filter(event=last, entry__is_pending=False)
    members = members.exclude(entry__status=Status.DISQUALIFIED).select_related("player")
    missed = last.left_out.exclude(reason=LeftOut.Reason.NOT_APPROVED).select_related("player")
    came = [
        *(one.as_entered() for one in members.order_by("pk")),
        *(one.as_entered() for one in missed),
    ]
    asked = last.invitations.exclude(status=_Answer.WITHDRAWN).filter(replaces=None)
    asked = asked.exclude(player__in=_not_interested(last))
    everyone = dict.fromkeys([*came, *(one.player for one in asked.select_related("player"))])
    welcome = _welcome(event, list(everyone))
    unheld = set(claims.unused_claims(last).values_list("player", flat=True))
    invited = [one for one in welcome if one.pk not in unheld and one.pk != event.created_by_id]
    entry_invitations.invite_back(event, invited, by_mail_to=came)
    # A name on a list cannot answer, so it is entered: at the end, when no card can be used.
    if last.is_over and (listed := [[one] for one in welcome if one.pk in unheld]):
        with suppress(Refusal):  # The site has no room for them, and the date must still be made.
            fill_places(event, enter(event, listed, is_waiting=True))
        claims.copy_unused_claims(last, event)


def _not_interested(last: Event) -> list[int]:
    """Those who have said no twice in a row, and have never had a place."""
    declined = EntryInvitation.objects.filter(
        event__recurrence=last.recurrence_id,
        event__occurrence__in=(last.occurrence - 1, last.occurrence),
        status=_Answer.DECLINED,
    ).exclude(player__entered__event__recurrence=last.recurrence_id)
    players = list(declined.values_list("player", flat=True))
    return [player for player in set(players) if players.count(player) > 1]


def _welcome(event: Event, players: list[Player]) -> list[Player]:
    """Not those who are barred, nor those who are entered or invited already."""
    banned = set(event.organization.bans.values_list("player", flat=True))
    settled = {
        *banned,
        *event.invitations.values_list("player", flat=True),
        *EntryPlayer.objects.filter(event=event).values_list("player", flat=True),
    }
    return [
        one
        for one in players
        if not (one.is_house_bot or one.deleted_at or one.banned_at)
        and one.pk not in settled
        and not misfits(event.bot_policy, [one])
        and one.owner_id not in banned
    ]
