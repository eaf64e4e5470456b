"""Who may have the site mail people who never asked for it, and how many of them.

Anyone can become an organizer and type any address or username, so the operator decides.
"""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, Sum

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.sql import take_lock
from tournaments.messages import Wording
from tournaments.notices.models import MailApproval, Mailing, Notice
from tournaments.notices.outbox import notify, send_notices
from tournaments.players.models import Player

INSTEAD = "You can print the cards, or copy the links and send them yourself."
TOLD_FOR = timedelta(days=14)

_APPROVED = Wording("mail.approved", "You can now have the site mail links and invitations.")
_WITHDRAWN = Wording("mail.withdrawn", "The site no longer mails links or invitations for you.")


def is_approved(player: Player) -> bool:
    if not (player.user and player.user.is_active) or player.banned_at:
        return False
    return player.user.is_superuser or MailApproval.objects.filter(player=player).exists()


@transaction.atomic
def set_approval(player: Player, *, approved: bool) -> None:
    """For the operator. Withdrawing it also stops the letters that are still waiting."""
    if approved:
        _, changed = MailApproval.objects.get_or_create(player=player)
    else:
        changed = bool(MailApproval.objects.filter(player=player).delete()[0])
    if changed:
        word = _APPROVED() if approved else _WITHDRAWN()
        notify([player.pk], "mail-approval", word, lasts=TOLD_FOR)


def obstacle(sender: Player) -> Refusal | None:
    """Why they cannot mail anybody at all, and what to do about it."""
    if not settings.SENDS_MAIL:
        return Refusal("no_mail", f"This site sends no mail. {INSTEAD}")
    if not is_approved(sender):
        username = sender.user.username if sender.user else sender.name
        ask = f"To mail links, ask whoever runs this site to approve your account, {username}."
        return Refusal("mail_not_approved", f"{ask} {INSTEAD}")
    return None


@transaction.atomic
def start_mailing(sender: Player, letters: int) -> Mailing:
    """Counts the letters against today's limits. Give each of their notices this `mailing`."""
    if refusal := obstacle(sender):
        raise refusal
    take_lock("notices_mailing")  # Or two organizers could both take the last room.
    sent = Mailing.objects.filter(created_at__gt=clock.now() - timedelta(days=1)).aggregate(
        own=Sum("letters", filter=Q(sender=sender), default=0), site=Sum("letters", default=0)
    )
    for who, most, used in (
        ("You", settings.LIMITS.links_mailed_a_day, sent["own"]),
        ("This site", settings.LIMITS.strangers_mailed_a_day, sent["site"]),
    ):
        if letters > (room := max(0, most - used)):
            limit = f"{who} can mail {most:,} links a day, so there is room for {room:,} now."
            raise Refusal("too_many_letters", f"{limit} {INSTEAD}")
    return Mailing.objects.create(sender=sender, letters=letters, created_at=clock.now())


def send_invitations(sender: Player, notices: list[Notice]) -> None:
    """Everyone is told on the site. The letters go too only if the sender may mail strangers."""
    mailing, letters = None, [notice for notice in notices if notice.letter]
    if letters:
        with suppress(Refusal):
            mailing = start_mailing(sender, len(letters))
    for notice in letters:
        notice.mailing, notice.letter = mailing, notice.letter if mailing else None
    send_notices(notices)
