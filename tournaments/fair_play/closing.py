"""Ends what an organization has on, when a moderator says so or nobody is left to run it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.core import clock
from tournaments.events import followers
from tournaments.events.actions.setup.drafts import discard_draft
from tournaments.events.changes import changing
from tournaments.events.driver import lifecycle
from tournaments.events.models import Event, Recurrence
from tournaments.events.reads.lineups import read_everyone
from tournaments.fair_play import news
from tournaments.fair_play.publications import Publication, series_of
from tournaments.messages import Wording
from tournaments.notices.outbox import retract_notices
from tournaments.organizations import audit
from tournaments.organizations.memberships import able_staff
from tournaments.organizations.models import AuditEntry, Organization
from tournaments.organizations.roles import STAFF_ROLES, Role, lock_organization
from tournaments.players.models import Player
from tournaments.ranked.circuits.organizing import finish_circuit, resume_circuit
from tournaments.ranked.ladders import changes as ladder_changes
from tournaments.ranked.ladders.organizing import finish_ladder
from tournaments.ranked.models import Circuit, Ladder

NOBODY_LEFT = "Nobody is left to run it."

_TAKEN_DOWN = Wording(
    "takedown.entrant", "An event that you had entered is cancelled. A moderator took it down."
)


@dataclass(frozen=True, slots=True)
class Ongoing:
    """What needs somebody to run it."""

    events: list[Event] = field(default_factory=list)
    series: list[Recurrence] = field(default_factory=list)
    ladders: list[Ladder] = field(default_factory=list)
    circuits: list[Circuit] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.events or self.series or self.ladders or self.circuits)


@dataclass(frozen=True, slots=True)
class Consequence:
    """What becomes of an organization if its only owner deletes their account."""

    organization: Organization
    heir: Player | None
    ending: Ongoing

    @property
    def finishing(self) -> list[Event]:
        """Those of the ending events that are played out, and not cancelled."""
        return [event for event in self.ending.events if finishes_by_itself(event)]


def ongoing_in(publication: Publication) -> Ongoing:
    if isinstance(publication, Ladder):
        return Ongoing(ladders=[] if publication.closed_at else [publication])
    if isinstance(publication, Circuit):
        return Ongoing(circuits=[] if publication.closed_at else [publication])
    if isinstance(publication, Event):
        return Ongoing(*_unended(series_of(publication)))
    return Ongoing(
        *_unended(publication.events.all()),
        ladders=list(publication.ladders.filter(closed_at=None).order_by("pk")),
        circuits=list(publication.circuits.filter(closed_at=None).order_by("pk")),
    )


def close(
    publication: Publication, reason: str, *, let_play_finish: bool = False
) -> dict[str, list[int | str]]:
    """Call it under the organization's lock. Returns what `reopen` can bring back."""
    series = [one.pk for one in ongoing_in(publication).series]
    Recurrence.objects.filter(pk__in=series).update(stopped_at=clock.now())
    ongoing = ongoing_in(publication)  # With any date that a worker was adding just then.
    for event in ongoing.events:
        if not (let_play_finish and finishes_by_itself(event)):
            _cancel(event.pk, reason)
    for ladder in ongoing.ladders:
        with ladder_changes.changing(ladder.pk) as locked:
            finish_ladder(locked)
    for circuit in ongoing.circuits:
        finish_circuit(circuit)
    closed: dict[str, list[int | str]] = {
        "series": [*series],
        "ladders": [one.pk for one in ongoing.ladders],
        "circuits": [one.pk for one in ongoing.circuits],
    }
    if isinstance(publication, Organization) and publication.closed_at is None:
        Organization.objects.filter(pk=publication.pk).update(closed_at=clock.now())
        closed["organizations"] = [publication.pk]
    return {what: keys for what, keys in closed.items() if keys}


def finishes_by_itself(event: Event) -> bool:
    """It is being played, and will wait for no referee or organizer."""
    held = event.pauses.filter(ended_at=None, dropped=None, match__ended_at=None)
    needs_staff = event.is_over_the_board or event.reviews_draws
    return event.is_running and not (needs_staff or held.exists())


def reopen(closed: Mapping[str, list[int | str]]) -> None:
    """A cancelled event stays cancelled, and its series goes on from the next date."""
    Organization.objects.filter(pk__in=closed.get("organizations", ())).update(closed_at=None)
    series = Recurrence.objects.filter(pk__in=closed.get("series", ()))
    series.update(stopped_at=None, due_at=clock.now(), attempts=0)
    for ladder_id in closed.get("ladders", ()):
        with ladder_changes.changing(str(ladder_id)) as ladder:
            ladder.closed_at = None
            ladder.save(update_fields=["closed_at"])
    for circuit in Circuit.objects.filter(pk__in=closed.get("circuits", ())):
        resume_circuit(circuit)


def consequences_of_deleting(*players: Player) -> list[Consequence]:
    """For the warning that comes first. An empty personal organization is not worth a line."""
    found = []
    staffed = Organization.objects.filter(
        memberships__player__in=players, memberships__role__in=STAFF_ROLES, closed_at=None
    )
    for organization in staffed.distinct().select_related("personal_of").order_by("pk"):
        others = [one for one in able_staff(organization) if one.player not in players]
        if not others:
            if (ending := ongoing_in(organization)) or organization.name:
                found.append(Consequence(organization, None, ending))
        elif others[0].role != Role.OWNER:
            found.append(Consequence(organization, others[0].player, Ongoing()))
    return found


def close_the_abandoned() -> None:
    """Ends all that is still on in the organizations whose last staff deleted their accounts."""
    mine = Q(organization=OuterRef("pk"))
    is_on = Q(ended_at=None) | Q(recurrence__isnull=False, recurrence__stopped_at=None)
    # A moderator's void can open a finished event again, and that must be left to finish.
    voided = AuditEntry.objects.filter(
        mine, action="result-corrected", created_at__gt=OuterRef("closed_at")
    )
    abandoned = Organization.objects.filter(
        Exists(Event.objects.filter(mine, is_on))
        | Exists(Ladder.objects.filter(mine, closed_at=None))
        | Exists(Circuit.objects.filter(mine, closed_at=None)),
        ~Exists(voided),
        closed_at__isnull=False,
        memberships=None,
    )
    for organization_id in abandoned.values_list("pk", flat=True):
        with transaction.atomic():
            organization = lock_organization(organization_id)
            close(organization, NOBODY_LEFT, let_play_finish=True)
            for draft in organization.events.filter(status=Event.Status.DRAFT):
                with changing(draft.pk) as locked:
                    discard_draft(locked)


def _unended(events: QuerySet[Event]) -> tuple[list[Event], list[Recurrence]]:
    published = events.exclude(status=Event.Status.DRAFT)
    series = Recurrence.objects.filter(pk__in=published.values("recurrence"), stopped_at=None)
    return list(published.filter(ended_at=None).order_by("pk")), list(series.order_by("pk"))


def _cancel(event_id: str, reason: str) -> None:
    with changing(event_id) as event:
        if event.is_over:
            return
        entrants = [player.pk for team in read_everyone(event) for player in team.people]
        lifecycle.cancel(event, reason)
        followers.announce(event)
        text = "Cancelled the event."
        audit.record(None, event, "event-cancelled", text, reason=reason, is_public=True)
        if event.is_hidden:  # The usual notice names it, and leads to a page that is gone.
            retract_notices(entrants, path=event.get_absolute_url())
            news.tell(entrants, _TAKEN_DOWN(), by_mail=True, kind="event-cancelled")
