"""Entering a whole list, and the personal links that give people their places."""

import json
from typing import Any

from django.http import HttpResponse
from rest_framework import serializers

from frontend.api.events.access import ForOrganizers
from frontend.api.events.list_shapes import (
    EntrantListSerializer,
    ImportPlanSerializer,
    ImportSerializer,
)
from frontend.api.serializers import PlayerSerializer, Shape
from frontend.costly import postponed
from frontend.links import absolute
from games.refusal import Refusal
from tournaments.entrant_lists.choices import Choices, UnclearList
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.reading import Reading, Source, read_list
from tournaments.events.actions.entrants import claims, erasing
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.entrants.importing import import_entrants
from tournaments.events.models import Event
from tournaments.notices.models import MailState


def _read(event: Event, source: Source, choices: Choices) -> tuple[Reading, EntrantList]:
    reading = read_list(source, choices, in_pairs=event.team_size > 1)
    try:
        return reading, reading.entrants()
    except UnclearList as unclear:
        guess = json.dumps(unclear.guess, ensure_ascii=False)
        advice = f"Say which with '{unclear.choice}'. The best guess is {guess}."
        raise Refusal(unclear.code, f"{unclear.message} {advice}") from None


@ForOrganizers.posts(EntrantListSerializer, ImportPlanSerializer)
def preview(view: ForOrganizers, event_id: str) -> dict[str, object] | HttpResponse:
    """What importing a list would do with each of its lines. Nothing is stored.

    A list that cannot be read with confidence is refused as `list_unclear`, with the choice
    that settles it.
    """
    if later := postponed(view.request, view.event):
        return later
    given = view.given()
    reading, listed = _read(view.event, given["source"], given["choices"])
    return {"plan": plan_import(view.actor, view.event, listed), "reading": reading}


@ForOrganizers.posts(ImportSerializer, ImportPlanSerializer)
def import_list(view: ForOrganizers, event_id: str) -> dict[str, object]:
    """Enters the list as its preview said, or else none of it."""
    given = view.given()
    reading, listed = _read(view.event, given.pop("source"), given.pop("choices"))
    plan = import_entrants(view.actor, event_id, listed, **given)
    return {"plan": plan, "reading": reading}


class PersonalLinkSerializer(Shape):
    player = PlayerSerializer(source="member.as_entered")
    entrant = serializers.IntegerField(source="member.entry_id")
    url = serializers.SerializerMethodField(help_text="Null once it is used.")
    email = serializers.CharField(source="claim.email", allow_blank=True)
    mailed_at = serializers.DateTimeField(
        source="claim.mailed_at", allow_null=True, help_text="When the mail server took it."
    )
    mail_state = serializers.ChoiceField(
        MailState.values,
        source="claim.mail_state",
        allow_null=True,
        help_text="Null until it is asked for.",
    )

    def get_url(self, place: claims.Place) -> str | None:
        return absolute(place.link) if place.link else None


@ForOrganizers.lists(PersonalLinkSerializer, read_scope="organize")
def list_links(view: ForOrganizers, event_id: str) -> Any:
    """The personal links of those whom an organizer entered, by name."""
    return claims.places_of(view.event, claims.listed_claims(view.event))


class ErasureSerializer(Shape):
    erased_count = serializers.IntegerField()


@ForOrganizers.posts(shows=ErasureSerializer, operation_id="events_personal_links_erase_all")
def erase_everyone(view: ForOrganizers, event_id: str) -> dict[str, int]:
    """Erases everyone whom an organizer entered, here and in copies of the event."""
    return {"erased_count": erasing.erase_entrants(view.actor, event_id, None)}


@ForOrganizers.posts(shows=ErasureSerializer)
def erase(view: ForOrganizers, event_id: str, player_id: int) -> dict[str, int]:
    """Erases the name and address that an organizer gave for someone. Their results stay."""
    return {"erased_count": erasing.erase_entrants(view.actor, event_id, [player_id])}
