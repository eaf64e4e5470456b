"""They have the label of the `events` app, whose migrations made their tables."""

from tournaments.organizations.models.audit import AuditEntry
from tournaments.organizations.models.organizations import Invitation, Membership, Organization

__all__ = ["AuditEntry", "Invitation", "Membership", "Organization"]
