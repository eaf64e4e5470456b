"""Sends personal links to the addresses that an organizer has given.

An address never enters an account by itself, which would show any organizer whose address it is.
The account gets the link as a notice, and stays unknown unless it accepts.
"""

from collections.abc import Iterable, Sequence

from allauth.account.models import EmailAddress
from django import forms
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.actions.entrants.claims import renew_link, usable_claims
from tournaments.events.changes import require_not_over, require_published
from tournaments.events.models import Claim, EntryPlayer, Event
from tournaments.events.staff_actions import organizer_action
from tournaments.messages import Moment, Wording
from tournaments.notices.approval import start_mailing
from tournaments.notices.models import Mailing, MailState, Notice
from tournaments.notices.outbox import NEWS_LASTS, send_notices
from tournaments.organizations import audit
from tournaments.players.models import Player

KIND = "event-claim"
MAILED = "claims-mailed"
EMAIL_LENGTH = 254

_HELD = Wording("claim.held", "A place is held for you in {event}.")
_WAITING = Wording("claim.waiting", "You are on the waitlist of {event}.")
_LETTER = Wording(
    "claim.letter",
    "{news} It starts on {start}.\n\n"
    "The organizer gave this address. To take the place, open this link on the device that you "
    "will play on. It works once, so keep it to yourself. If this is not for you, ignore it.",
)


def _accounts_at(emails: Iterable[str]) -> dict[str, int]:
    """Players by confirmed address. An organizer is never told who, or whether there is one."""
    confirmed = EmailAddress.objects.filter(email__in=emails, verified=True, user__is_active=True)
    return dict(confirmed.exclude(user__player=None).values_list("email", "user__player"))


def unmailed(event: Event) -> QuerySet[Claim]:
    has_failed = Q(letter__mail_state=MailState.FAILED, letter__due_at=None)
    addressed = usable_claims(event).exclude(email="")
    return addressed.filter(Q(letter=None) | Q(letter__mail_state="") | has_failed)


@organizer_action
def mail_claims(actor: Player, event: Event) -> int:
    """Mails each unused link that has an address, unless it has been mailed or refused.

    The operator must have approved the caller for mail.
    """
    claims = list(unmailed(event))
    require_not_over(event)
    send_claims(actor, event, claims, by_mail=True)
    return len(claims)


@organizer_action
def change_address(actor: Player, event: Event, player_id: int, email: str) -> Claim:
    """Changes the address that a personal link is sent to.

    An unused link that can have gone to the old address is replaced.
    """
    require_not_over(event)
    claim = event.claims.filter(player=player_id, player__entered__event=event).first()
    if claim is None:
        raise Refusal("no_link", "Only someone with a personal link has an address here.")
    former, email = claim.email, _checked(email)
    if email == former:
        return claim
    claim.email, claim.letter = email, None
    claim.save(update_fields=["email", "letter"])
    if claim.is_open and claim.player.is_guest:
        # Whether or not it was sent, since that would tell whose address has an account.
        if former and not event.is_draft:
            renew_link(claim)
        send_claims(actor, event, [claim], by_mail=False)
    # Neither address is logged, since the log keeps every line for good.
    audit.record(
        actor, event, "claim-readdressed", "Changed the address of {who}.", who=claim.player
    )
    return claim


def _checked(typed: str) -> str:
    try:
        return str(forms.EmailField(max_length=EMAIL_LENGTH, required=False).clean(typed)).lower()
    except forms.ValidationError:
        message = "That is not an email address. Type one such as ana@example.org, or nothing."
        raise Refusal("bad_email", message) from None


def send_claims(actor: Player, event: Event, claims: Sequence[Claim], *, by_mail: bool) -> None:
    """Accounts hear on the site in any case, unless the event is a draft."""
    claims = [claim for claim in claims if claim.email]
    if not claims or (event.is_draft and not by_mail):
        return
    event.require_shown()
    mailing = None
    if by_mail:
        require_published(event)
        mailing = start_mailing(actor, len(claims))
        text = "Had personal links mailed: {count}."
        audit.record(actor, event, MAILED, text, count=len(claims))
    accounts = _accounts_at([claim.email for claim in claims])
    in_line = EntryPlayer.objects.filter(event=event, entry__is_waiting=True)
    waiting = set(in_line.values_list("player", flat=True))
    told = {
        claim: _notice(
            event, claim, accounts.get(claim.email), mailing, is_waiting=claim.player_id in waiting
        )
        for claim in claims
        if by_mail or claim.email in accounts
    }
    send_notices(told.values())
    if by_mail:
        for claim, notice in told.items():
            claim.letter = notice
        Claim.objects.bulk_update(claims, ["letter"], batch_size=500)


def offer_claim(event: Event, claim: Claim, account: Player) -> None:
    """On the site, to an account that is known to be the person's."""
    send_notices([_notice(event, claim, account.pk, None)])


def _notice(
    event: Event,
    claim: Claim,
    account: int | None,
    mailing: Mailing | None,
    *,
    is_waiting: bool = False,
) -> Notice:
    now, held = clock.now(), (_WAITING if is_waiting else _HELD)(event=event.name)
    start = Moment(clock.to_ms(event.starts_at), event.time_zone)
    return Notice(
        player_id=account or claim.player_id,
        address="" if account else claim.email,
        kind=KIND,
        message=held,
        path=claim.get_absolute_url(),
        facts={"event": event.pk},
        letter=_LETTER(news=held, start=start) if mailing else None,
        mailing=mailing,
        # Only for the mailbox: a browser that once had this place must not be shown the new link.
        seen_at=None if account else now,
        expires_at=max(now, event.starts_at) + NEWS_LASTS,
    )
