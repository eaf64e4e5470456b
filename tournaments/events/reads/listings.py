"""Lists of events and organizations for people to choose from."""

from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery

from tournaments.core import clock
from tournaments.events.models import Entry, EntryInvitation, EntryPlayer, Event, LeftOut
from tournaments.organizations.models import AuditEntry, Membership, Organization
from tournaments.organizations.roles import STAFF_ROLES
from tournaments.players.models import Player


def directory() -> QuerySet[Organization]:
    """The largest first. A personal one is in it once it has been given a name."""
    to_come = Q(events__status=Event.Status.SCHEDULED, events__visibility=Event.Visibility.PUBLIC)
    to_come &= Q(events__hidden_at=None)
    members = Membership.objects.filter(organization=OuterRef("pk")).values("organization")
    named = Organization.objects.filter(closed_at=None, hidden_at=None).exclude(name="")
    return named.annotate(
        members=Subquery(members.annotate(count=Count("pk")).values("count")),
        upcoming=Count("events", filter=to_come),
    ).order_by("-members", "name", "pk")


def memberships_shown_to(member: Player) -> QuerySet[Membership]:
    """Their own. An organization that a moderator has hidden is only for its staff."""
    is_shown = Q(organization__hidden_at=None) | Q(role__in=STAFF_ROLES)
    shown = member.memberships.filter(is_shown)
    return shown.select_related("organization__personal_of").order_by("pk")


def run_by(viewer: Player) -> QuerySet[Event]:
    """Every event of the organizations on whose staff the viewer is, drafts included."""
    return described(viewer).filter(_is_staff(viewer))


def drafts(viewer: Player | None) -> QuerySet[Event]:
    events = run_by(viewer) if viewer else Event.objects.none()
    return events.filter(status=Event.Status.DRAFT).order_by("starts_at")


def listed_for(viewer: Player | None) -> QuerySet[Event]:
    """Of every status, with the drafts of those whose staff the viewer is on."""
    is_published = ~Q(status=Event.Status.DRAFT)
    return _listed(viewer).filter(is_published | Q(_is_staff(viewer)) if viewer else is_published)


def starting_soon(viewer: Player | None) -> QuerySet[Event]:
    return _listed(viewer).filter(status=Event.Status.SCHEDULED).order_by("starts_at")


def running(viewer: Player | None) -> QuerySet[Event]:
    return _listed(viewer).filter(status=Event.Status.RUNNING).order_by("-started_at")


def finished(viewer: Player | None) -> QuerySet[Event]:
    return with_winners(_listed(viewer).filter(status=Event.Status.FINISHED))


def cancelled(viewer: Player | None) -> QuerySet[Event]:
    """Whoever expects one must find out. One that a moderator has closed is listed no more."""
    closed = AuditEntry.objects.filter(event=OuterRef("pk"), action="event-cancelled", actor=None)
    events = _listed(viewer).filter(~Exists(closed), status=Event.Status.CANCELLED)
    return events.order_by("-starts_at")


def lately_cancelled(viewer: Player | None) -> QuerySet[Event]:
    """Until a week after the date that it had."""
    return cancelled(viewer).filter(starts_at__gt=clock.now() - timedelta(weeks=1)).reverse()


def cancelled_for(viewer: Player) -> QuerySet[Event]:
    """Those that the viewer had hoped to play in, or that a club of theirs had announced."""
    is_announced = Q(organization__in=viewer.memberships.values("organization"))
    return lately_cancelled(viewer).filter(Q(is_joined=True) | _hoped_for(viewer) | is_announced)


def with_winners(events: QuerySet[Event]) -> QuerySet[Event]:
    """The latest first, each with its `winners` in the podium's order: that of joining."""
    firsts = Entry.objects.filter(rank=1).order_by("pk")
    members = EntryPlayer.objects.select_related("player").order_by("number")
    firsts = firsts.prefetch_related(Prefetch("members", members))
    ended = events.order_by("-ended_at")
    return ended.prefetch_related(Prefetch("entries", firsts, to_attr="winners"))


def _listed(viewer: Player | None) -> QuerySet[Event]:
    """One that is not public is listed only for its own entrants and staff."""
    is_shown = Q(visibility=Event.Visibility.PUBLIC, hidden_at=None)
    if viewer:
        is_theirs = Q(is_joined=True) & (Q(hidden_at=None) | Q(ended_at=None))
        is_shown |= is_theirs | (_hoped_for(viewer) & Q(hidden_at=None)) | Q(_is_staff(viewer))
    return described(viewer).filter(is_shown)


def _hoped_for(viewer: Player) -> Q:
    """They were left out, or are asked back to a series. A stranger's invitation lists nothing."""
    own = {"event": OuterRef("pk"), "player": viewer}
    invited = EntryInvitation.objects.filter(**own, status=EntryInvitation.Status.OPEN)
    came = EntryPlayer.objects.filter(event__recurrence=OuterRef("recurrence"), player=viewer)
    return Q(Exists(LeftOut.objects.filter(**own))) | Q(Exists(invited), Exists(came))


def _is_staff(viewer: Player) -> Exists:
    roles = Membership.objects.filter(player=viewer, role__in=STAFF_ROLES)
    return Exists(roles.filter(organization=OuterRef("organization")))


def described(viewer: Player | None) -> QuerySet[Event]:
    """Every event, hidden or not, with what a list says of it."""
    mine = EntryPlayer.objects.filter(event=OuterRef("pk"), player=viewer.pk if viewer else None)
    events = Event.objects.select_related("recurrence").annotate(
        entrants=Count("entries", filter=Q(entries__is_waiting=False)),
        is_joined=Exists(mine),
        is_waiting=Exists(mine.filter(entry__is_waiting=True)),
    )
    return events.prefetch_related("stages")
