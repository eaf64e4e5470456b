"""Invitations to enter an event. An organizer can name an account, but only it can accept.

A bot account's owner answers for it. A guest whom a clone has entered has one too, which nobody
sees unless they get an account before they take part. Whoever writes holds the event's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.core import clock
from tournaments.events import news
from tournaments.events.entries.requirements import require_admitted
from tournaments.events.models import EntryInvitation, EntryPlayer, Event
from tournaments.events.news import News
from tournaments.messages import Person, Wording
from tournaments.notices.approval import send_invitations
from tournaments.notices.outbox import retract_notices
from tournaments.organizations import audit, place_offers
from tournaments.organizations.models.place_offers import PlaceOffer
from tournaments.players.models import Player

Status = EntryInvitation.Status
KIND = "event-invited"

_INVITED = Wording("entry.invited", "{who} invites you to play in {event}.")
_BOT_INVITED = Wording("entry.bot-invited", "{who} invites your bot {bot} to play in {event}.")


def needs_invitation(player: Player, organizer: Player) -> bool:
    """Guests, house bots, and the organizer's own account and bots are simply entered."""
    has_account = player.user_id is not None or player.is_bot_account
    return has_account and organizer.pk not in (player.pk, player.owner_id)


def invitations_to(event: Event) -> QuerySet[EntryInvitation]:
    """For its staff: who has yet to answer, who has declined, and who was too late."""
    return _standing().filter(event=event)


def invitations_for(player: Player) -> QuerySet[EntryInvitation]:
    """Those that the player can answer now, for themself or a bot. The next event comes first."""
    unanswered = _to(player).filter(
        status=Status.OPEN,
        event__status__in=(Event.Status.SCHEDULED, Event.Status.RUNNING),
        event__hidden_at=None,
    )
    return unanswered.order_by("event__starts_at", "pk")


def unanswered_at(event: Event, player: Player) -> QuerySet[EntryInvitation]:
    """With those that have lapsed, so that the event's page can say so."""
    return _to(player).filter(event=event, status__in=(Status.OPEN, Status.LAPSED))


def invite(
    actor: Player,
    event: Event,
    player: Player,
    *,
    replaces: Player | None = None,
    partner: Player | None = None,
) -> EntryInvitation:
    """Twice is as once, and only the first is mailed."""
    event.require_shown()
    require_admitted(event, [player])
    earlier = event.invitations.filter(player=player).first()
    if earlier and earlier.is_open and earlier.replaces == replaces:
        return earlier
    place_offers.require_may_invite(actor, player, earlier, EntryInvitation.objects.all())
    invitation, _ = event.invitations.update_or_create(
        player=player,
        defaults={
            "invited_by": actor,
            "replaces": replaces,
            "partner": partner,
            "status": Status.OPEN,
            "changed_at": clock.now(),
        },
    )
    audit.record(actor, event, place_offers.TO_EVENT, "Invited {who}.", who=player)
    _tell(event, [invitation], by_mail=earlier is None)
    return invitation


def invite_again(
    actor: Player, clone: Event, players: Iterable[tuple[Player, Player | None]]
) -> None:
    """For the people of an event that is cloned, each with their partner there."""
    EntryInvitation.objects.bulk_create(
        EntryInvitation(
            event=clone, player=player, partner=partner, invited_by=actor, changed_at=clock.now()
        )
        for player, partner in players
    )


def invite_back(event: Event, players: Iterable[Player], by_mail_to: Collection[Player]) -> None:
    """To the next date of a series. A guest is told too, and then joins as any guest does."""
    invitations = EntryInvitation.objects.bulk_create(
        EntryInvitation(
            event=event, player=player, invited_by=event.created_by, changed_at=clock.now()
        )
        for player in players
    )
    mailed = set(by_mail_to)
    _tell(event, [one for one in invitations if one.player in mailed], by_mail=True)
    _tell(event, [one for one in invitations if one.player not in mailed], by_mail=False)


def keep_invited(event: Event, player: Player) -> None:
    """Whoever gives up one date of a series by invitation has said no to that date only."""
    if event.recurs and event.visibility == Event.Visibility.INVITED:
        answer = {"invited_by": event.created_by, "status": Status.DECLINED}
        event.invitations.update_or_create(
            player=player, defaults={**answer, "changed_at": clock.now()}
        )


def pass_to(account: Player, event: Event, guests: EntryInvitation) -> None:
    """A guest's invitation becomes their account's, unless that has had one of its own."""
    if event.invitations.filter(player=account).exclude(pk=guests.pk).exists():
        guests.delete()
        return
    guests.player = account
    guests.save(update_fields=["player"])
    _tell(event, [guests], by_mail=False)


def send_held(event: Event) -> None:
    """Those of a draft, once it is published. Whoever is flooded with them is not told again."""
    held = list(invitations_to(event).filter(status=Status.OPEN))
    others = EntryInvitation.objects.exclude(event__status=Event.Status.DRAFT).exclude(event=event)
    place_offers.set_status(event.invitations.filter(status=Status.OPEN), Status.OPEN)
    wanted = [
        one for one in held if not place_offers.has_had_enough(one.invited_by, one.player, others)
    ]
    _tell(event, wanted, by_mail=True)


def close(event: Event, invitations: list[EntryInvitation], status: PlaceOffer.Status) -> None:
    place_offers.set_status(
        event.invitations.filter(pk__in=[one.pk for one in invitations]), status
    )
    _retract(event, invitations)


def use_up(event: Event, player: Player) -> None:
    """The player has entered, or has shown that they want the place that they were given."""
    if theirs := list(event.invitations.filter(player=player).select_related("player")):
        event.invitations.filter(player=player).delete()
        _retract(event, theirs)


def _standing() -> QuerySet[EntryInvitation]:
    # A place can also reach an account by a personal link, which answers no invitation.
    entered = EntryPlayer.objects.filter(event=OuterRef("event"), player=OuterRef("player"))
    standing = EntryInvitation.objects.filter(~Exists(entered), player__deleted_at=None)
    accounts = standing.exclude(player__user=None, player__owner=None)
    named = accounts.select_related("event", "player", "invited_by", "replaces")
    return named.exclude(status=Status.WITHDRAWN).order_by("pk")


def _to(player: Player) -> QuerySet[EntryInvitation]:
    return _standing().filter(Q(player=player) | Q(player__in=player.bots.values("pk")))


def _reader(invitation: EntryInvitation) -> int:
    return invitation.player.owner_id or invitation.player_id


def _tell(event: Event, invitations: list[EntryInvitation], *, by_mail: bool) -> None:
    """Nobody hears of a draft, which they cannot open."""
    if event.is_draft:
        return
    _retract(event, invitations)
    notices = defaultdict(list)
    for one in invitations:
        who = Person(one.invited_by_id)
        if one.player.is_bot_account:
            word = _BOT_INVITED(who=who, bot=Person(one.player_id), event=event.name)
        else:
            word = _INVITED(who=who, event=event.name)
        starts_at = event.starts_at if event.starts_at > clock.now() else None
        told = News(KIND, word, starts_at if event.is_scheduled else None, by_mail)
        notices[one.invited_by].append(news.notice_of(event, _reader(one), told))
    for sender, theirs in notices.items():
        send_invitations(sender, theirs)


def _retract(event: Event, invitations: list[EntryInvitation]) -> None:
    if readers := [_reader(one) for one in invitations]:
        retract_notices(readers, path=event.get_absolute_url(), kinds=[KIND])
