"""An account's email address.

It is `User.email`. allauth's `EmailAddress` rows say whether it is confirmed, and hold the one that
the owner is changing to, which opens nothing until it is confirmed.
"""

from allauth.account.models import EmailAddress
from django.db import transaction

from tournaments.players.models import User

MOST_SHARING = 5
"""Each costs a password check or a letter, and anyone can sign up with any address."""


def confirmed_by(address: str) -> User | None:
    confirmed = User.objects.filter(
        emailaddress__email=address.lower(), emailaddress__verified=True
    )
    return confirmed.first()


def accounts_with(address: str) -> list[User]:
    """Whoever has confirmed it or, until someone does, those who have given it."""
    if holder := confirmed_by(address):
        return [holder]
    return list(User.objects.filter(email__iexact=address).order_by("-pk")[:MOST_SHARING])


@transaction.atomic
def replace_address(account: User, address: str) -> EmailAddress | None:
    """At once, and unconfirmed. An empty one leaves the account without."""
    account.email = address.lower()
    account.save(update_fields=["email"])
    EmailAddress.objects.filter(user=account).delete()
    if not address:
        return None
    return EmailAddress.objects.create(user=account, email=account.email, primary=True)


def take_from_others(confirmed: EmailAddress) -> None:
    """Others who gave this address have now been shown not to have it."""
    for claim in EmailAddress.objects.filter(email=confirmed.email).exclude(pk=confirmed.pk):
        claim.remove()
