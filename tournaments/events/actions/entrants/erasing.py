"""An organizer erases people whom they entered by name, also once the event is over.

What goes is what the organizer gave: the name and the address. A guest who has used their link
is by then somebody's own identity, which stays theirs. An account also keeps its place, under the
name that it chose.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet

from games.refusal import Refusal
from tournaments.events.actions.entrants.entering import withdraw_from_event
from tournaments.events.changes import changing
from tournaments.events.entries.names import erased_name, taken_names
from tournaments.events.models import Claim, EntryPlayer, Event, LeftOut
from tournaments.events.staff_actions import organization_action
from tournaments.matches.models import Seat
from tournaments.notices.models import Notice
from tournaments.organizations import audit
from tournaments.players.accounts import delete_placeholders, delete_player
from tournaments.players.former_names import paced, remember, replace_former_names
from tournaments.players.models import Player
from tournaments.players.names import ANONYMOUS_NAME, distinct


def erasable(event: Event) -> QuerySet[Claim]:
    return event.claims.filter(player__deleted_at=None)


def other_events(event: Event, claims: QuerySet[Claim]) -> QuerySet[Event]:
    """The organization's events into which these people were copied, or from which."""
    theirs = {"event": OuterRef("pk"), "player__in": claims.values("player")}
    is_in = Exists(EntryPlayer.objects.filter(**theirs)) | Exists(LeftOut.objects.filter(**theirs))
    others = Event.objects.filter(is_in, organization=event.organization_id)
    return others.exclude(pk=event.pk).order_by("starts_at")


@organization_action
def erase_entrants(actor: Player, event: Event, player_ids: Collection[int] | None) -> int:
    """These, or with None everyone who can be, from all the organization's events. Says how many.

    Their results stay, under no name or their account's.
    """
    chosen = (
        erasable(event) if player_ids is None else erasable(event).filter(player__in=player_ids)
    )
    event_ids = sorted([event.pk, *other_events(event, chosen).values_list("pk", flat=True)])
    # In one order, so that two of these cannot each wait for the other's event.
    list(Event.objects.select_for_update(no_key=True).filter(pk__in=event_ids).order_by("pk"))
    players = [claim.player for claim in chosen.select_related("player").order_by("player")]
    if player_ids is not None and len(players) != len(set(player_ids)):
        raise Refusal(
            "not_erasable",
            "You can erase only people whom an organizer entered, and only once. "
            "Anyone else can delete their own data on their account page.",
        )
    standing_in = Claim.objects.filter(player__in=players, placeholder=F("player"))
    unheld = set(standing_in.values_list("player", flat=True))
    for key in event_ids:
        with changing(key, by=actor) as one:
            here = EntryPlayer.objects.filter(event=one, player__in=players).count()
            here += one.left_out.filter(player__in=players).count()
            if count := len(players) if key == event.pk else here:
                text = "Erased the names and addresses of entrants: {count}."
                audit.record(actor, one, "entrants-erased", text, count=count)
            for number, player in enumerate(held for held in players if held.pk not in unheld):
                _take_name_back(one, player, paced(number))
    delete_placeholders([player for player in players if player.pk in unheld])
    return len(players)


def _take_name_back(event: Event, player: Player, wait: timedelta) -> None:
    seats = Seat.objects.filter(player=player, match__at_table__table__round__stage__event=event)
    # No two names in an event may be alike.
    if player.is_guest:
        name, alias = erased_name(player), ANONYMOUS_NAME
    else:
        name = alias = distinct(player.name, taken_names(event, besides=player))
    remember(player, seats.exclude(alias=alias).values_list("alias", flat=True), event.pk)
    seats.update(alias=alias)
    event.left_out.filter(player=player).delete()
    for claim in event.claims.filter(player=player).select_related("placeholder"):
        remember(player, [claim.email], event.pk)
        Notice.objects.filter(path=claim.get_absolute_url()).delete()
        claim.delete()
        if claim.placeholder:
            delete_player(claim.placeholder)
    replace_former_names(player, ANONYMOUS_NAME, event.pk, wait=wait)
    is_entered = player.entered.filter(event=event).update(name=name)
    if is_entered and player.is_guest:
        with suppress(Refusal):  # It is over, or they are disqualified.
            withdraw_from_event(player, event.pk)
