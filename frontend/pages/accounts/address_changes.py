"""What follows when someone adds, confirms or removes an address on allauth's pages."""

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.dispatch import receiver

from tournaments.notices.account_alerts import tell_former_address
from tournaments.players.addresses import take_from_others
from tournaments.players.models import User


@receiver(signals.email_added)
def _use_the_only_address(user: User, email_address: EmailAddress, **_: object) -> None:
    """Beside a confirmed address, a new one waits. Otherwise it is the account's at once."""
    if not EmailAddress.objects.filter(user=user).exclude(pk=email_address.pk).exists():
        email_address.set_as_primary()


@receiver(signals.email_confirmed)
def _take_from_others(email_address: EmailAddress, **_: object) -> None:
    take_from_others(email_address)


@receiver(signals.email_changed)
def _tell_replaced(user: User, from_email_address: EmailAddress | None, **_: object) -> None:
    if from_email_address:
        tell_former_address(user, from_email_address.email)


@receiver(signals.email_removed)
def _tell_removed(user: User, email_address: EmailAddress, **_: object) -> None:
    if email_address.verified:
        tell_former_address(user, email_address.email)
