"""Rations the mail about an account to an address that nobody has confirmed.

Anyone can sign up with any address and then ask for links, and the site must not pester a stranger
for them. These letters are counted apart from organizers', so that a script cannot stop those.
"""

from django.conf import settings

from tournaments.core.throttling import DAY_S, wait_after_counting
from tournaments.notices.opt_outs import digest_of
from tournaments.players.addresses import confirmed_by


def allow_mail_to(address: str, network: str | None = None) -> bool:
    """Counts a letter that a visitor from `network` has caused, and says whether it may go."""
    if not settings.SENDS_MAIL or confirmed_by(address):
        return True
    limits = settings.LIMITS
    # From the narrowest, so that what one of them refuses uses up nobody else's room.
    return (
        _has_room(f"to:{digest_of(address)}", limits.mails_received_a_day)
        and (network is None or _has_room(f"from:{network}", limits.links_mailed_a_day))
        and _has_room("site", limits.strangers_mailed_a_day)
    )


def _has_room(counter: str, most: int) -> bool:
    return not wait_after_counting(f"unconfirmed-mail:{counter}", most, DAY_S)
