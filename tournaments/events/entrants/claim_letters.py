"""Sends personal links to the addresses that an organizer has given.

An address never enters an account by itself, which would show any organizer whose address it is.
The account gets the link as a notice, and stays unknown unless it accepts.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings

from games.refusal import Refusal
from tournaments import clock
from tournaments.events import audit
from tournaments.events.changes import changing, require_not_over, require_published
from tournaments.events.entrants.claims import Place, read_places
from tournaments.events.models import AuditEntry, Claim, Event
from tournaments.events.news import NEWS_LASTS
from tournaments.events.wording import in_zone
from tournaments.notices.models import Notice
from tournaments.notices.outbox import send_notices
from tournaments.players.models import Player

KIND = "event-claim"
MAILED = "claims-mailed"


def accounts_at(emails: Iterable[str]) -> dict[str, int]:
    """Players by confirmed address. An organizer is never told which player it is."""
    confirmed = EmailAddress.objects.filter(email__in=emails, verified=True, user__is_active=True)
    return dict(confirmed.exclude(user__player=None).values_list("email", "user__player"))


def unmailed(places: Iterable[Place]) -> list[Claim]:
    claims = (place.claim for place in places if place.link)
    return [claim for claim in claims if claim and claim.email and not claim.mailed_at]


def mail_claims(actor: Player, event_id: str) -> int:
    """Each open link is mailed once. Tells how many went now."""
    with changing(event_id) as event:
        claims = unmailed(read_places(actor, event))
        require_not_over(event)
        send_claims(actor, event, claims, by_mail=True)
        return len(claims)


def send_claims(actor: Player, event: Event, claims: Sequence[Claim], *, by_mail: bool) -> None:
    """Accounts hear on the site in any case, unless the event is a draft."""
    claims = [claim for claim in claims if claim.email]
    if not claims or (event.is_draft and not by_mail):
        return
    event.require_shown()
    if by_mail:
        _require_postage(actor, event, len(claims))
        Claim.objects.filter(pk__in=[claim.pk for claim in claims]).update(mailed_at=clock.now())
        audit.record(actor, event, MAILED, "Mailed personal links: {count}.", count=len(claims))
    accounts = accounts_at([claim.email for claim in claims])
    send_notices(
        _notice(event, claim, accounts.get(claim.email), by_mail)
        for claim in claims
        if by_mail or claim.email in accounts
    )


def _require_postage(actor: Player, event: Event, wanted: int) -> None:
    require_published(event)
    if not settings.SENDS_MAIL:
        raise Refusal("no_mail", "This site sends no mail. Print the cards, or copy the links.")
    since = clock.now() - timedelta(days=1)
    today = AuditEntry.objects.filter(actor=actor, action=MAILED, created_at__gt=since)
    # For each organizer, since anyone can become one and type any address.
    most = settings.LIMITS.links_mailed_a_day
    room = most - sum(entry.details["count"] for entry in today)
    if wanted > room:
        raise Refusal(
            "too_many_letters",
            f"You can mail {most:,} links a day, so there is room for {room}. "
            "Print the cards, or copy the links.",
        )


def _notice(event: Event, claim: Claim, account: int | None, by_mail: bool) -> Notice:
    now = clock.now()
    text = f"A place is held for you in {event.name}."
    letter = (
        f"{text} Its start is on {in_zone(event.starts_at, event.time_zone)}.\n\n"
        "The organizer gave this address. To take the place, open this link on the device that you "
        "will play on. It works once, so keep it to yourself. If this is not for you, ignore it."
    )
    return Notice(
        player_id=account or claim.player_id,
        address="" if account else claim.email,
        kind=KIND,
        text=text,
        path=claim.get_absolute_url(),
        facts={"event": event.pk},
        letter=letter if by_mail else "",
        # Only for the mailbox: a browser that once had this place must not be shown the new link.
        seen_at=None if account else now,
        expires_at=max(now, event.starts_at) + NEWS_LASTS,
    )
