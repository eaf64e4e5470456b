"""The people who help an organizer with a `Cup`."""

from tests.tournaments.events.cup import person
from tournaments.organizations.models import Membership


def staff_of(cup, role=Membership.Role.REFEREE):
    player = person()
    cup.event.organization.memberships.create(player=player, role=role)
    return player
