"""Events, organizations, ladders and circuits, as one kind of thing to report or take down."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias

from django.db.models import Q, QuerySet

from tournaments.events.models import Event
from tournaments.fair_play.models import AboutPublication, Kind
from tournaments.organizations.models import Organization
from tournaments.players.models import Player
from tournaments.ranked.models import Circuit, Ladder
from tournaments.ratings.models import Trophy

Publication: TypeAlias = Event | Organization | Ladder | Circuit

MODELS: dict[Kind, type[Publication]] = {
    Kind.EVENT: Event,
    Kind.ORGANIZATION: Organization,
    Kind.LADDER: Ladder,
    Kind.CIRCUIT: Circuit,
}


def kind_of(publication: Publication) -> Kind:
    return next(kind for kind, model in MODELS.items() if isinstance(publication, model))


def public_key_of(publication: Publication) -> str:
    """As in its own address."""
    return publication.slug if isinstance(publication, Organization) else publication.pk


def organization_of(publication: Publication) -> Organization:
    return publication if isinstance(publication, Organization) else publication.organization


def case_path(publication: Publication) -> str:
    """The moderators' page about it."""
    return f"/moderation/{kind_of(publication)}s/{public_key_of(publication)}/"


def find_publication(kind: str, public_key: str) -> Publication | None:
    column = "slug" if kind == Kind.ORGANIZATION else "pk"
    return MODELS[Kind(kind)].objects.filter(**{column: public_key}).first()


def columns_for(publication: Publication) -> dict[str, Any]:
    """What makes a row of `AboutPublication` be about it."""
    return {
        "kind": kind_of(publication),
        "key": str(publication.pk),
        "organization": organization_of(publication),
    }


def about(publication: Publication) -> Q:
    """The rows about it, about another date of the same event, or about what it owns."""
    if isinstance(publication, Organization):
        return Q(organization=publication)
    if isinstance(publication, Event):
        return Q(kind=Kind.EVENT, key__in=series_of(publication).values("pk"))
    return Q(kind=kind_of(publication), key=publication.pk)


def series_of(event: Event) -> QuerySet[Event]:
    if event.recurrence_id:
        return Event.objects.filter(recurrence=event.recurrence_id)
    return Event.objects.filter(pk=event.pk)


def publication_of(row: AboutPublication) -> Publication | None:
    """None if the row is about a player, or about a draft that has been deleted."""
    return MODELS[Kind(row.kind)].objects.filter(pk=row.key).first() if row.kind else None


def with_publications(rows: Iterable[AboutPublication]) -> list[Any]:
    """Gives each row its `publication`, with one query for each kind."""
    listed: list[Any] = list(rows)
    keys = defaultdict(set)
    for row in listed:
        if row.kind:
            keys[Kind(row.kind)].add(row.key)
    found = {
        (kind, str(one.pk)): one
        for kind, wanted in keys.items()
        for one in _named(kind).filter(pk__in=wanted)
    }
    for row in listed:
        row.publication = found.get((row.kind, row.key))
    return listed


def shown_trophies(player: Player) -> QuerySet[Trophy]:
    """The latest first. One from a hidden contest is kept, and comes back when that does."""
    hidden = Q()
    for kind, model in ((Trophy.Kind.EVENT, Event), (Trophy.Kind.CIRCUIT, Circuit)):
        hidden |= Q(kind=kind, key__in=model.objects.exclude(hidden_at=None).values("pk"))
    return player.trophies.exclude(hidden).order_by("-won_at", "pk")


def _named(kind: Kind) -> QuerySet[Any]:
    """A personal organization goes by its player's name."""
    rows: QuerySet[Any] = MODELS[kind].objects.all()
    return rows.select_related("personal_of") if kind == Kind.ORGANIZATION else rows
