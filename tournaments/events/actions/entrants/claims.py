"""Personal links, for people whom an organizer has entered.

An organizer can read every link, so a link gives a place in one event and nothing more. It never
lets anyone act as a player who has been somebody: the place moves to another player instead.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from games.refusal import Refusal
from tournaments.events.changes import changing, require_not_over
from tournaments.events.entries import left_out, registration
from tournaments.events.entries.entry_invitations import use_up
from tournaments.events.entries.names import taken_names
from tournaments.events.entries.place_moves import move_place
from tournaments.events.entries.roster import require_unseated
from tournaments.events.entries.selection import inform
from tournaments.events.models import Ban, Claim, EntryPlayer, Event, LeftOut
from tournaments.events.models.claims import new_secret
from tournaments.events.reads.eligibility import admits_late_entry, free_places
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.paging import LazyList
from tournaments.events.staff_actions import organizer_action
from tournaments.matches.listings import seats_held_by
from tournaments.matches.referee.state import Kind, Status
from tournaments.messages import Wording
from tournaments.notices.outbox import retract_notices
from tournaments.organizations import audit
from tournaments.players.accounts import delete_player
from tournaments.players.conduct import require_good_standing
from tournaments.players.guests import create_guest
from tournaments.players.models import Player
from tournaments.players.names import distinct

ASK_ORGANIZER = "Ask the organizer for a new link."

_TAKEN_BACK = Wording(
    "claim.taken-back", "The organizer has taken your place in {event} back: it was someone else's."
)


@dataclass(frozen=True, slots=True)
class Place:
    member: EntryPlayer
    claim: Claim | None
    """None for someone who joined by themselves."""

    @property
    def link(self) -> str:
        """Empty unless it would let someone in."""
        is_open = self.claim and self.claim.is_open and self.member.player.is_guest
        return self.claim.get_absolute_url() if self.claim and is_open else ""


def issue_claims(
    event: Event, placeholders: Iterable[Player], emails: Mapping[int, str] | None = None
) -> list[Claim]:
    """For guests made just now, whom no browser knows. The caller holds the event's lock."""
    emails = emails or {}
    return Claim.objects.bulk_create(
        Claim(event=event, player=player, placeholder=player, email=emails.get(player.pk, ""))
        for player in placeholders
    )


def unused_claims(event: Event) -> QuerySet[Claim]:
    """Those of people whom no browser has been yet."""
    return event.claims.filter(Exists(Claim.objects.filter(placeholder=OuterRef("player"))))


def copy_unused_claims(original: Event, clone: Event) -> None:
    """New links for those who have no browser yet. The placeholder stays the original link's."""
    entered = unused_claims(original).filter(player__entered__event=clone)
    unheld = entered.exclude(player__claims__event=clone)
    Claim.objects.bulk_create(
        Claim(event=clone, player_id=claim.player_id, email=claim.email) for claim in unheld
    )


def listed_claims(event: Event) -> QuerySet[Claim]:
    """Those of the people who are in the event, by name."""
    entered = event.claims.filter(player__entered__event=event, player__deleted_at=None)
    return entered.select_related("letter").order_by("player__entered__folded_name")


def usable_claims(event: Event) -> QuerySet[Claim]:
    """Those of them that would let someone in."""
    return listed_claims(event).filter(is_open=True, player__user=None)


def places_of(event: Event, claims: QuerySet[Claim]) -> LazyList[Place]:
    def read(chosen: list[Claim]) -> list[Place]:
        members = EntryPlayer.objects.filter(event=event, player__claims__in=chosen)
        by_player = {member.player_id: member for member in members.select_related("player")}
        return [
            Place(by_player[one.player_id], one) for one in chosen if one.player_id in by_player
        ]

    return LazyList(claims, read)


def place_of_person(event: Event, player_id: int) -> Place | None:
    people = EntryPlayer.objects.filter(
        player__bot_level="", player__owner=None, player__deleted_at=None
    )
    member = people.filter(event=event, player=player_id).first()
    return Place(member, event.claims.filter(player=player_id).first()) if member else None


def place_of(claim: Claim) -> Place:
    return Place(EntryPlayer.objects.get(event=claim.event_id, player=claim.player_id), claim)


def find_place(secret: str) -> tuple[Claim, EntryPlayer | LeftOut]:
    """What a link stands for, even if it has been used."""
    claims = Claim.objects.select_related("event", "player")
    claim = claims.filter(secret=secret.lower()).first() if secret.isalnum() else None
    member: EntryPlayer | LeftOut | None = None
    if claim:
        missed = claim.event.left_out.filter(player=claim.player, player__deleted_at=None)
        member = member_of(claim.event, claim.player_id) or missed.first()
    if not claim or not member or claim.event.is_hidden:
        message = f"This link is mistyped, has been replaced, or its entry is gone. {ASK_ORGANIZER}"
        raise Refusal("no_such_claim", message)
    return claim, member


def require_usable(actor: Player | None, claim: Claim) -> None:
    """What holds whether or not the actor has a place of their own."""
    event = claim.event
    if not (claim.is_open and claim.player.is_guest):
        advice = ASK_ORGANIZER if claim.player.is_guest else "Sign in."
        raise Refusal("claim_used", f"This link has been used. Was that you? {advice}")
    require_not_over(event)
    if event.is_draft:
        raise Refusal("not_published", "This event is not published yet. Keep the link for later.")
    players = [claim.player, actor] if actor else [claim.player]
    require_good_standing(*players)
    if Ban.objects.filter(organization=event.organization_id, player__in=players).exists():
        raise Refusal("banned", "You cannot take part in this organizer's events.")


def require_claimable(actor: Player | None, claim: Claim) -> None:
    event = claim.event
    missed = event.left_out.filter(player=claim.player).first()
    if missed and not _can_come_late(event):
        raise Refusal("left_out", left_out.explain(missed))
    require_usable(actor, claim)
    if actor and actor != claim.player and member_of(event, actor.pk):
        raise Refusal(
            "already_entered",
            "You already have a place in this event. If the link is someone else's, they need "
            "to open it on their own device. If both are you, open the link on the site.",
        )
    if actor and (member := member_of(event, claim.player_id)):
        require_unseated(event, {actor.pk: member.entry_id})


def claim_place(actor: Player | None, secret: str) -> Player:
    """The player who now has the place: the actor or, without one, a guest for them to become."""
    with changing(find_place(secret)[0].event_id, by=actor) as event:
        claim, member = find_place(secret)
        if actor == claim.player and not claim.is_open:
            return claim.player
        require_claimable(actor, claim)
        if isinstance(member, LeftOut):
            registration.readmit(event, member)
            member = EntryPlayer.objects.get(event=event, player=member.player)
        retract_link(claim)
        holder = actor or (claim.player if claim.is_unheld else create_guest())
        if holder != claim.player:
            move_place(event, member, holder)
            event.left_out.filter(player=holder).delete()
            event.claims.filter(player=holder).delete()  # Of an entry that they gave up.
        elif claim.is_unheld:
            claim.placeholder = None
        claim.player, claim.is_open = holder, False
        claim.save()
        use_up(event, holder)
        registration.note_arrival(event, member.entry)
        audit.record(holder, event, "place-claimed", "Claimed a place by its personal link.")
        return holder


@organizer_action
def reissue_claim(actor: Player, event: Event, player_id: int, *, take_back: bool = False) -> Claim:
    """Makes a guest a new personal link. The old one stops working.

    A browser that has the place keeps it until the new link is used. With `take_back`, an account
    that used the link loses the place at once.
    """
    require_not_over(event)
    member = member_of(event, player_id)
    if member is None or member.player.is_bot:
        raise Refusal("not_entered", "That person is no longer in this event.")
    if member.player.is_guest:
        claim, _ = event.claims.get_or_create(player=member.player)
    elif take_back:
        claim = _take_back(actor, event, member)
    else:
        raise Refusal(
            "has_account",
            "This place belongs to an account, which can sign in on any device. "
            "If it is the wrong person's, take the place back.",
        )
    renew_link(claim)
    text = "Made a new personal link for {who}."
    audit.record(actor, event, "claim-reissued", text, who=claim.player)
    return claim


def renew_link(claim: Claim) -> None:
    retract_link(claim)
    claim.secret, claim.is_open, claim.letter = new_secret(), True, None
    claim.save()


def _take_back(actor: Player, event: Event, member: EntryPlayer) -> Claim:
    """The place keeps its name and points. Matches so far stay with the account that played."""
    account = member.player
    claim = event.claims.filter(player=account).first()
    if claim is None:
        message = "They joined with their own account, and can sign in on any device."
        raise Refusal("has_account", message)
    seats = seats_held_by(account).filter(match__at_table__table__round__stage__event=event)
    if seats.filter(rated=True, match__kind=Kind.EVENT).exclude(match__status=Status.WAITING):
        message = "That account is playing a rated match in this place. Try again when it ends."
        raise Refusal("still_playing", message)
    placeholder = create_guest()
    move_place(event, member, placeholder, is_same_person=False)
    # The name was not theirs, so the tables at which they sat now give their own.
    sat = account.seats.filter(match__at_table__table__round__stage__event=event)
    sat.update(alias=distinct(account.name, taken_names(event)))
    retract_notices([placeholder], path=event.get_absolute_url())
    claim.player = claim.placeholder = placeholder
    text = "Took the place of {who} back from the account {account}."
    audit.record(actor, event, "claim-taken-back", text, who=placeholder, account=account)
    inform(event, [Lineup(member.entry, (account,))], _TAKEN_BACK(event=event.name), by_mail=True)
    return claim


def _can_come_late(event: Event) -> bool:
    """Then a card is as good as joining late, and keeps its holder from becoming a double."""
    is_open = not event.is_over and admits_late_entry(Outline(event))
    return is_open and free_places(event) >= 1


def claims_of(player: Player) -> list[Any]:
    return [
        {"event": claim.event_id, "email": claim.email, "mailed_at": claim.mailed_at}
        for claim in player.claims.select_related("letter").order_by("pk")
    ]


def forget_claims(player: Player) -> None:
    """A placeholder's seats bear the person's name, so it goes with them."""
    for claim in player.claims.select_related("placeholder"):
        if claim.placeholder:
            delete_player(claim.placeholder)
        claim.delete()


def member_of(event: Event, player_id: int) -> EntryPlayer | None:
    members = EntryPlayer.objects.select_related("player", "entry")
    return members.filter(event=event, player=player_id, player__deleted_at=None).first()


def retract_link(claim: Claim) -> None:
    told = Player.objects.filter(notices__path=claim.get_absolute_url())
    retract_notices(told, path=claim.get_absolute_url())
