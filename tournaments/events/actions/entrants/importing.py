"""Enters a whole list at once, or none of it."""

from collections import deque
from collections.abc import Mapping, Sequence

from games.refusal import Refusal
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.lines import Entrant
from tournaments.events.actions.entrants.claim_letters import send_claims
from tournaments.events.actions.entrants.claims import issue_claims
from tournaments.events.actions.entrants.import_plan import ImportPlan, plan_import
from tournaments.events.changes import changing
from tournaments.events.entries.entry_invitations import invite
from tournaments.events.entries.registration import admit
from tournaments.events.entries.roster import enter
from tournaments.events.models import Entry, Event
from tournaments.events.placeholders import create_placeholders
from tournaments.organizations import audit
from tournaments.players.models import Player


def import_entrants(
    actor: Player, event_id: str, listed: EntrantList, *, seen: str, by_mail: bool = False
) -> ImportPlan:
    """`seen` is the digest of the plan that the actor approved.

    Those who are in already are left alone, so importing a list twice is importing it once.
    """
    with changing(event_id, by=actor) as event:
        plan = plan_import(actor, event, listed)
        if not plan.adds_anyone:
            return plan
        if plan.digest != seen:
            raise Refusal(
                "preview_changed",
                "The event has changed since the preview, and nothing was imported. "
                "Check this new preview.",
            )
        named = [one for team in plan.teams for one in team if one not in plan.accounts]
        guests = dict(zip(named, create_placeholders([one.name for one in named]), strict=True))
        players = {**plan.accounts, **guests}
        if plan.teams:
            if plan.is_repeat and event.is_yet_to_start:
                _make_way(event, plan.teams)
            _enter(event, plan.teams, players)
            text = "Imported entrants from a list: {count}."
            audit.record(actor, event, "entrants-imported", text, count=plan.headcount)
        for one, partner in plan.invited.items():
            invite(actor, event, players[one], partner=players[partner] if partner else None)
        emails = {guest.pk: one.email for one, guest in guests.items() if one.email}
        claims = issue_claims(event, guests.values(), emails)
        send_claims(actor, event, claims, by_mail=by_mail)
        return plan


def _make_way(event: Event, teams: Sequence[Sequence[Entrant]]) -> None:
    """A newcomer to a rated list goes in among those whom it has seeded before."""
    rated = ([one.seed for one in team if one.rating and one.seed] for team in teams)
    coming = deque(sorted(min(seeds) for seeds in rated if seeds))
    moved, shift = [], 0
    for entry in event.entries.exclude(hand_seed=None).order_by("hand_seed") if coming else ():
        seed = entry.hand_seed or 0
        while coming and coming[0] <= seed + shift:
            coming.popleft()
            shift += 1
        if shift:
            entry.hand_seed = seed + shift
            moved.append(entry)
    Entry.objects.bulk_update(moved, ["hand_seed"], batch_size=500)


def _enter(
    event: Event, teams: Sequence[Sequence[Entrant]], players: Mapping[Entrant, Player]
) -> None:
    entries = enter(event, [[players[one] for one in team] for team in teams], is_waiting=True)
    for entry, team in zip(entries, teams, strict=True):
        seeds = [one.seed for one in team if one.seed and event.is_yet_to_start]
        entry.hand_seed = min(seeds, default=None)
    Entry.objects.bulk_update([entry for entry in entries if entry.hand_seed], ["hand_seed"])
    # Being on a list, unlike joining, does not show that someone is here.
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(checked_in_at=None)
    admit(event, newcomers=entries)
