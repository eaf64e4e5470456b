"""Addresses that leave the page: in invitations, QR codes and mail."""

from django.conf import settings


def absolute(path: str) -> str:
    """On the site's own address, not the one that this visitor happened to use."""
    return f"{settings.SITE_URL}{path}"
