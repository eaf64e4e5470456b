"""A guest's casual tables, when the guest signs in to an account."""

from django.db import transaction

from tournaments.matches import rulings
from tournaments.matches.listings import seats_held_by
from tournaments.matches.lobby import LOBBY
from tournaments.matches.models import Match, RematchOffer
from tournaments.matches.referee.state import Kind, Status
from tournaments.notices.outbox import refresh_pages
from tournaments.players.models import Player

_FRIENDLY = (Kind.CASUAL, Kind.PRACTICE)


def bring_seats(guest: Player, account: Player) -> None:
    """Waiting or in play, with the tables that the guest hosts and the rematches on offer."""
    for seat in seats_held_by(guest).filter(match__kind__in=_FRIENDLY):
        with transaction.atomic():
            if not seat.match.seats.filter(player=account).exists():
                rulings.hand_over_seat(seat.match_id, guest.pk, account.pk)
            elif seat.match.status == Status.WAITING:
                rulings.remove_player(seat.match_id, guest.pk)
    if Match.objects.filter(host=guest, ended_at=None).update(host=account):
        refresh_pages(LOBBY)
    offers = RematchOffer.objects.filter(player=guest)
    offered = RematchOffer.objects.filter(player=account).values("match")
    offers.exclude(match__in=offered).exclude(match__seats__player=account).update(player=account)
    offers.delete()
