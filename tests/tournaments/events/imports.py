"""Lists of entrants for tests, and accounts whose addresses can be on them."""

from allauth.account.models import EmailAddress

from tests.tournaments.events.cup import person
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.actions.entrants.importing import import_entrants


def imported(cup, text, **options):
    """The claims that are there afterwards, in the order of the lines."""
    listed = read_entrants(text)
    seen = plan_import(cup.organizer, cup.event, listed).digest
    import_entrants(cup.organizer, cup.id, listed, seen=seen, **options)
    return list(cup.event.claims.order_by("pk"))


def with_address(name, *, verified=True):
    player = person(name)
    EmailAddress.objects.create(user=player.user, email=f"{name}@example.org", verified=verified)
    return player
