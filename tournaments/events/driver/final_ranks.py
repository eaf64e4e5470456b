"""Stores a finished event's ranks, and who earned them. The caller holds the lock.

An event that `keeps_ranks` was ranked by the rules of an earlier release. What is stored stands
until its staff take a new decision in it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from tournaments.core.nudges import nudge
from tournaments.events.driver import podiums
from tournaments.events.models import Credit, Entry, Event
from tournaments.events.reads.record import Record, struck_off_last
from tournaments.formats.contract import Tier

RANKED_TASK = "ratings.follow_final_ranks"
"""For the trophies of a closed circuit. Its daily review makes up for a nudge that is lost."""
_FIELDS = ("rank", "earned_rank", "tier")


def store_ranks(record: Record) -> None:
    """Safe to call at any time after the end."""
    event, entries = record.event, [team.entry for team in record.roster.values()]
    if not event.keeps_ranks:
        for entry in entries:
            earned = record.earned_ranks[entry.pk]
            entry.earned_rank, entry.tier = earned.rank, earned.tier
        _store_credits(event, credits_by_results(record))
    _store(event, entries)


def follow_striking_off(event: Event) -> None:
    """A moderator's decision moves the stored ranks, and works none of them out again."""
    _store(event, list(event.entries.exclude(earned_rank=None)))


def stop_keeping_ranks(event: Event) -> None:
    """Before a decision of the staff, so that `store_ranks` ranks by today's rules after it."""
    if event.keeps_ranks:
        event.keeps_ranks = False
        event.save(update_fields=["keeps_ranks"])


def clear_ranks(event: Event) -> None:
    """For an event that is open again. It takes its trophies back."""
    stop_keeping_ranks(event)
    event.entries.update(**dict.fromkeys(_FIELDS))
    _store_credits(event, ())
    podiums.award_podium(event)


def read_kept_ranks(event: Event) -> dict[str, Any] | None:
    """All that `put_back_ranks` needs, as JSON without names. None if the event keeps none."""
    if not event.keeps_ranks:
        return None
    ranks = event.entries.order_by("pk").values_list("pk", "earned_rank", "tier")
    return {
        "ranks": [list(row) for row in ranks],
        "credits": [list(row) for row in sorted(stored_credits(event))],
    }


def put_back_ranks(event: Event, kept: dict[str, Any]) -> None:
    """Once the event is finished again. A ban that came meanwhile still counts."""
    event.keeps_ranks = True
    event.save(update_fields=["keeps_ranks"])
    entries = event.entries.in_bulk()
    for entry_id, earned_rank, tier in kept["ranks"]:
        entries[entry_id].earned_rank, entries[entry_id].tier = earned_rank, tier
    _store_credits(event, kept["credits"])
    _store(event, list(entries.values()))


def credits_by_results(record: Record) -> set[tuple[int, int, float]]:
    """Each entry that may win something, each person who played for it, and their share."""
    came: Counter[int] = Counter()
    people: dict[int, Counter[int]] = defaultdict(Counter)
    for played in record.all_matches():
        lineups = record.sitters.in_match(played)
        for entry, side in record.parts_in(played).items():
            if side.part.has_come:
                came[entry] += 1
                people[entry].update(player.pk for player in lineups[entry].players)
    return {
        (entry, person, count / came[entry])
        for entry, earned in record.earned_ranks.items()
        if earned.tier is Tier.PLAYED
        for person, count in people[entry].items()
    }


def stored_credits(event: Event) -> set[tuple[int, int, float]]:
    return set(Credit.objects.filter(entry__event=event).values_list("entry", "player", "share"))


def _store_credits(event: Event, credited: Iterable[tuple[int, int, float]]) -> None:
    Credit.objects.filter(entry__event=event).delete()
    Credit.objects.bulk_create(
        Credit(entry_id=entry, player_id=player, share=share)
        for entry, player, share in sorted(credited)
    )


def _store(event: Event, entries: list[Entry]) -> None:
    ranks = struck_off_last({entry: entry.earned_rank for entry in entries if entry.earned_rank})
    for entry in entries:
        entry.rank = ranks.get(entry.pk)
    nudge(RANKED_TASK, event.pk)
    Entry.objects.bulk_update(entries, _FIELDS)
    podiums.award_podium(event)
