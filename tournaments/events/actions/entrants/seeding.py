"""An organizer sets seeds by hand."""

from games.refusal import Refusal
from tournaments.events.changes import require_yet_to_start
from tournaments.events.entries.selection import chosen_teams, inform
from tournaments.events.models import Entry, Event
from tournaments.events.reads.lineups import read_roster
from tournaments.events.reads.seeding import seed_order
from tournaments.events.staff_actions import organizer_action
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.players.models import Player

_BY_HAND = Wording("entry.seeded", "An organizer has seeded you as number {seed} in {event}.")
_BY_RATING = Wording("entry.seeded-by-rating", "An organizer has seeded you by rating in {event}.")


@organizer_action
def seed_by_hand(actor: Player, event: Event, entrant_id: int, seed: int | None) -> None:
    """Moves an entrant to a seed, and the others up or down."""
    require_yet_to_start(event)
    (team,), order = chosen_teams(event, [entrant_id]), seed_order(event)
    if team.id not in order:
        raise Refusal("no_place", f"{team.name} can be seeded once they have a place.")
    if seed is not None and not 1 <= seed <= len(order):
        raise Refusal("bad_seed", f"Give a seed from 1 to {len(order)}.")
    Entry.objects.filter(pk=team.id).update(hand_seed=seed)
    if seed is not None:
        order.remove(team.id)
        order.insert(seed - 1, team.id)
        _keep_positions(event, order)
    how = "by rating" if seed is None else f"as number {seed}"
    text = "Seeded {who} {how}."
    audit.record(actor, event, "entry-seeded", text, who=team.players, how=how, is_public=True)
    word = _BY_HAND(seed=seed, event=event.name) if seed else _BY_RATING(event=event.name)
    inform(event, [team], word, "event-seeded", is_aside=True)


@organizer_action
def seed_by_rating(actor: Player, event: Event) -> None:
    """Forgets every seed that was set by hand."""
    require_yet_to_start(event)
    moved = [team for team in read_roster(event).values() if team.entry.hand_seed]
    if event.entries.exclude(hand_seed=None).update(hand_seed=None):
        audit.record(actor, event, "seeds-reset", "Seeded everyone by rating.", is_public=True)
        inform(event, moved, _BY_RATING(event=event.name), "event-seeded", is_aside=True)


def _keep_positions(event: Event, order: list[int]) -> None:
    fixed = list(event.entries.filter(pk__in=order).exclude(hand_seed=None))
    for entry in fixed:
        entry.hand_seed = order.index(entry.pk) + 1
    Entry.objects.bulk_update(fixed, ["hand_seed"])
