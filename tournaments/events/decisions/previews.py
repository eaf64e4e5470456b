"""What a decision would change, read from its draft."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.events.decisions import consequences, outlook, own_tables, restoring
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Event, TableMatch
from tournaments.events.reads.record import struck_off_last
from tournaments.events.reads.scoresheets import in_words
from tournaments.events.wording import full_title, some_names
from tournaments.formats import facts, plan
from tournaments.formats.contract import Tier
from tournaments.formats.registry import standings_of
from tournaments.players.models import Player
from tournaments.ratings.forecast import forecast


@dataclass(frozen=True, slots=True)
class Move:
    entry_id: int
    name: str
    rank_before: int
    rank: int
    points_before: Fraction | None = None
    points: Fraction | None = None


@dataclass(frozen=True, slots=True)
class RatingMove:
    player_id: int
    name: str
    before: int | None
    after: int | None


@dataclass(frozen=True, slots=True)
class Effects:
    tables: list[str]
    """Sentences on other tables, on who qualifies and on the event itself."""
    losses: list[str]
    """What an undo does not put back as it was: this one, or the undo of this decision."""
    standings: list[Move]
    """In the first stage where they change. Those whom the decision is about come first."""
    final_ranks: list[Move]
    """If the event is over afterwards, unless they only repeat the standings."""
    ratings: list[RatingMove]
    """The largest change first."""


@dataclass(frozen=True, slots=True)
class Preview:
    token: str
    """To be handed back with the decision, which is refused if this is out of date."""
    title: str
    needs_reason: bool
    sides: list[tuple[str, str, str]]
    """For a correction, each side's name with what it has and what it would have."""
    started: list[str]
    """The tables that it calls into question. They can be replayed, or stand."""
    effects: Effects
    if_they_stand: Effects | None
    """If there are any, `effects` is what comes of replaying them, and this of not."""


def preview_of(token: str, change: Change, replayed: Draft, standing: Draft | None) -> Preview:
    return Preview(
        token,
        replayed.title,
        change.needs_reason,
        _sides(replayed),
        [full_title(table) for table in replayed.in_question],
        effects_of(replayed),
        effects_of(standing) if standing else None,
    )


def _sides(draft: Draft) -> list[tuple[str, str, str]]:
    if (played := draft.decision.table_match) is None:
        return []
    was, now = (record.results.get(played.match_id) for record in (draft.before, draft))
    names = [team.name for team in draft.sitters.in_match(played).values()]
    return list(zip(names, in_words(played.match, was), in_words(played.match, now), strict=True))


def effects_of(draft: Draft) -> Effects:
    if not draft.reached:
        return Effects([], [], [], [], [])
    is_cancelled = draft.event.status == Event.Status.CANCELLED
    ending = None if is_cancelled else outlook.ending_of(draft)
    ranked = outlook.ranks_at(draft, ending) if ending else None
    standings = _standings(draft, ending or outlook.stages_after(draft))
    final_ranks = _final_ranks(draft, ranked) if ranked else []
    is_repeat = len(ending or draft.reached) == 1 and not (draft.ranks_afresh or _kept_ranks(draft))
    return Effects(
        [*consequences.on_tables(draft), *_on_the_event(draft, ranked)],
        consequences.losses(draft),
        standings,
        [] if is_repeat else final_ranks,
        _ratings(draft),
    )


def _on_the_event(draft: Draft, ranked: Sequence[plan.FinalRank] | None) -> list[str]:
    was_over, said = draft.before.event.is_over, []
    if draft.ranks_afresh:
        said.append(
            "This event was ranked by an earlier version of the site. It is now ranked again by"
            " today's rules, and its trophies follow. An undo puts the old ranks back."
        )
    if ranked is None:
        if was_over and draft.event.is_running:
            said.append("The event reopens, and has no winner until it ends again.")
        return said
    winners = [row.entrant for row in ranked if row.rank == 1 and row.tier is Tier.PLAYED]
    if kept := _kept_ranks(draft):
        said.append("The final ranks and trophies are those that the event had before.")
        winners = [entry for entry, rank in kept.items() if rank == 1]
    names = [draft.names[entry] for entry in winners]
    first = f"First place goes to {some_names(names)}." if names else "Nobody wins it."
    if not was_over:
        cause = "The" if draft.current.is_stopped else "Nothing is left to play, so the"
        when = " once it is resumed" if draft.pause and not draft.current.is_stopped else ""
        said.append(f"{cause} event ends{when}. {first}")
        if draft.current.is_stopped:
            said += _on_those_yet_to_play(draft, ranked)
    elif set(winners) != {one for one, rank in draft.before.final_ranks().items() if rank == 1}:
        said.append(first)
    return said


def _on_those_yet_to_play(draft: Draft, ranked: Sequence[plan.FinalRank]) -> list[str]:
    """Such as a top seed who had a bye, and whom nobody would expect to find at the bottom."""
    unplayed = (draft.roster[row.entrant] for row in ranked if row.tier is Tier.NEVER_PLAYED)
    if not (names := [team.name for team in unplayed if not team.is_gone]):
        return []
    return [f"Whoever has not finished a match ranks last and wins nothing: {some_names(names)}."]


def _standings(draft: Draft, stages: Sequence[facts.Stage]) -> list[Move]:
    played = draft.decision.table_match
    own = {*draft.decision.entries, *(played.sides if played else ())}
    own |= {one.entry_id for one in draft.sanctions if one.pk is None}
    for stage, supposed in zip(draft.before.reached, stages, strict=False):
        if (was := draft.before.facts_of(stage)) == supposed:
            continue
        before = {row.entrant: row for row in standings_of(was)}
        after = sorted(standings_of(supposed), key=lambda row: row.entrant not in own)
        moves = [
            Move(row.entrant, draft.names[row.entrant], old.rank, row.rank, old.points, row.points)
            for row in after
            if (old := before.get(row.entrant)) and (old.rank, old.points) != (row.rank, row.points)
        ]
        if moves:
            return moves
    return []


def _final_ranks(draft: Draft, ranked: Sequence[plan.FinalRank]) -> list[Move]:
    before = draft.before.final_ranks()
    after = _kept_ranks(draft) or {row.entrant: row.rank for row in ranked}
    moves = (Move(entry, draft.names[entry], before[entry], rank) for entry, rank in after.items())
    return [move for move in moves if move.rank != move.rank_before]


def _kept_ranks(draft: Draft) -> dict[int, int]:
    kept = restoring.kept_ranks(draft.undoes)
    rows = kept["ranks"] if kept else ()
    return struck_off_last({draft.roster[entry].entry: rank for entry, rank, _ in rows if rank})


def _ratings(draft: Draft) -> list[RatingMove]:
    results = [
        draft.results[key]
        for key, played in draft.ruled.items()
        if draft.results[key].decided_by_id or not _is_at_own_table(draft, played)
    ]
    shifts = forecast(results) if results else []
    players: Mapping[int, Player] = Player.objects.in_bulk(one.player_id for one in shifts) | {
        player.pk: player for team in draft.before.roster.values() for player in team.players
    }
    moves = [
        RatingMove(one.player_id, players[one.player_id].name, one.before, one.after)
        for one in shifts
    ]
    return sorted(moves, key=lambda move: -abs((move.after or 0) - (move.before or 0)))


def _is_at_own_table(draft: Draft, played: TableMatch) -> bool:
    """Taking one's own opponent out of a match moves no rating."""
    return draft.actor is not None and own_tables.is_own_table(draft.actor, played)
