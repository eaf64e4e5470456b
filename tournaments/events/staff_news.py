"""What an event tells its organizers and referees."""

from collections.abc import Collection
from datetime import timedelta

from tournaments.events.models import Event
from tournaments.messages import Message
from tournaments.notices.outbox import notify, retract_notices
from tournaments.organizations.models import Membership

LASTS = timedelta(hours=1)


def tell_staff(event: Event, roles: Collection[str], kind: str, message: Message) -> None:
    """It leads to the control room, and replaces any earlier news of its kind."""
    retract_from_staff(event, kind)
    staff = Membership.objects.filter(organization=event.organization_id, role__in=roles)
    players = staff.values_list("player", flat=True)
    notify(players, kind, message, _control_room(event), facts={"event": event.pk}, lasts=LASTS)


def retract_from_staff(event: Event, kind: str) -> None:
    members = Membership.objects.filter(organization=event.organization_id)
    retract_notices(members.values("player"), path=_control_room(event), kinds=[kind])


def _control_room(event: Event) -> str:
    return f"{event.get_absolute_url()}manage/control/"
