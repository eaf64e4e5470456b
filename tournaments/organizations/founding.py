"""Creating an organization, and what it says about itself."""

import re
import unicodedata

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from games.refusal import Refusal
from tournaments.organizations import audit
from tournaments.organizations.models import Organization
from tournaments.organizations.models.organizations import NAME_LENGTH, SLUG_LENGTH
from tournaments.organizations.roles import Role, lock_as_owner, require_account
from tournaments.players.models import Player

DESCRIPTION_LENGTH = 5000
RESERVED_SLUGS = ("new",)
_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@transaction.atomic
def create_organization(
    actor: Player, name: str, slug: str = "", description: str = ""
) -> Organization:
    """Without a slug, one is made from the name."""
    require_account(actor)
    most = settings.LIMITS.organizations_a_day
    audit.require_quota(actor, most, "organizations", "organization-created")
    organization = Organization()
    _store(organization, name, slug, description)
    organization.memberships.create(player=actor, role=Role.OWNER)
    audit.record(actor, organization, "organization-created", "Created the organization.")
    return organization


@transaction.atomic
def edit_organization(
    actor: Player, organization_id: int, name: str, slug: str, description: str
) -> Organization:
    organization = lock_as_owner(actor, organization_id)
    before = _profile(organization)
    _store(organization, name, slug, description)
    if changed := [part for part, value in _profile(organization).items() if value != before[part]]:
        text, parts = "Changed the organization's {parts}.", ", ".join(changed)
        audit.record(actor, organization, "organization-edited", text, parts=parts)
    return organization


def _profile(organization: Organization) -> dict[str, str]:
    return {
        "name": organization.name,
        "address": organization.slug,
        "description": organization.description,
    }


def _store(organization: Organization, name: str, slug: str, description: str) -> None:
    # A personal one may stay nameless, and then goes by its player's name.
    if name.strip() or not organization.personal_of_id:
        organization.name = _clean_name(name)
    else:
        organization.name = ""
    made_slug = slugify(name.replace("_", " "))[:SLUG_LENGTH].strip("-") or organization.slug
    organization.slug = _clean_slug(slug.strip().lower() or made_slug)
    organization.description = description.replace("\r\n", "\n").strip()
    if len(organization.description) > DESCRIPTION_LENGTH or "\0" in description:
        message = f"Keep the description to {DESCRIPTION_LENGTH:,} characters of plain text."
        raise Refusal("bad_description", message)
    try:
        with transaction.atomic():
            organization.save()
    except IntegrityError:
        message = f"Another organization has the address “{organization.slug}”. Choose another."
        raise Refusal("bad_slug", message) from None


def _clean_name(name: str) -> str:
    name = " ".join(name.split())
    kinds = {unicodedata.category(character) for character in name}
    is_readable = any(kind[0] in "LN" for kind in kinds) and not kinds & {"Cc", "Cs"}
    if len(name) > NAME_LENGTH or not is_readable:
        raise Refusal("bad_name", f"Give a name of up to {NAME_LENGTH} characters, with a letter.")
    return name


def _clean_slug(slug: str) -> str:
    if len(slug) > SLUG_LENGTH or not _SLUG.fullmatch(slug):
        message = f"Use up to {SLUG_LENGTH} letters from a to z and digits, with hyphens between."
        raise Refusal("bad_slug", message)
    if slug in RESERVED_SLUGS:
        raise Refusal("bad_slug", f"The site needs the address “{slug}” itself. Choose another.")
    return slug
