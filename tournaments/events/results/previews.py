"""What a correction would change, read from an amendment that is then rolled back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db import transaction

from tournaments import clock
from tournaments.events.models import Stage, Table
from tournaments.events.record import Record
from tournaments.events.results.amendment import Amendment
from tournaments.events.results.fallout import slots_of
from tournaments.events.results.scoresheets import in_words
from tournaments.formats import plan
from tournaments.formats.wording import counted, listed
from tournaments.matches.models import Result
from tournaments.players.models import Player
from tournaments.ratings.forecast import forecast

MOST_NAMED_TABLES = 6


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    rank_before: int
    rank: int
    points_before: Fraction | None = None
    points: Fraction | None = None


@dataclass(frozen=True, slots=True)
class RatingMove:
    name: str
    before: int | None
    after: int | None


@dataclass(frozen=True, slots=True)
class Effects:
    tables: list[str]
    """Sentences on later tables, on who qualifies and on the event itself."""
    standings: list[Move]
    """In the corrected match's stage. Those who played it come first."""
    final_ranks: list[Move]
    """Only in an event of several stages that is finished and stays so."""
    ratings: list[RatingMove]
    """The largest change first."""


@dataclass(frozen=True, slots=True)
class Preview:
    token: str
    """To be handed back with the correction, which is refused if this is out of date."""
    sides: list[tuple[str, str, str]]
    """Each side's name, with what it has and what it would have."""
    started: list[str]
    """The later tables that it calls into question, and at which play has begun."""
    effects: Effects
    if_they_stand: Effects | None
    """If any have started, `effects` is what comes of replaying them, and this of not."""


def preview_of(amend: Callable[[bool], Amendment]) -> Preview:
    """`amend` is told whether to replay. Trying the real thing means that the two cannot differ."""
    done, effects = _try(amend, replays=True)
    match, record = done.played.match, done.before
    was, now = in_words(match, record.results.get(match.pk)), in_words(match, done.outcome)
    names = [record.names[entry] for entry in done.played.sides]
    return Preview(
        done.token,
        list(zip(names, was, now, strict=True)),
        [table.title for table in done.fallout.started],
        effects,
        _try(amend, replays=False)[1] if done.fallout.started else None,
    )


def _try(amend: Callable[[bool], Amendment], *, replays: bool) -> tuple[Amendment, Effects]:
    with transaction.atomic():
        done = amend(replays)
        results = list(
            Result.objects.current().filter(match__in=done.ruled).select_related("match")
        )
        tables = [*_on_its_table(done), *_on_later_tables(done), *_on_the_cut(done)]
        if done.was_over and not done.event.is_over:
            tables.append("The event reopens, and has no winner until it ends again.")
        standings, final_ranks = _standings(done), _final_ranks(done)
        transaction.set_rollback(True)
    return done, Effects(tables, standings, final_ranks, _ratings(done.before, results))


def _on_its_table(done: Amendment) -> list[str]:
    after, table = done.after, done.played.table
    sentences = [f"{one.title} is not needed, and becomes void." for one in done.surplus]
    stage = after.current
    if after.event.is_running and stage == done.stage:
        step = stage.format.step(after.facts_of(stage), after.stage_ms(stage, clock.now()))
        has_opened = len(after.matches[table.pk]) > len(done.before.matches[table.pk])
        if has_opened or any(opening.table == table.key for opening in step.openings):
            sentences.append(f"Another match is played at {table.title}.")
    return sentences


def _on_later_tables(done: Amendment) -> list[str]:
    names, fallout = done.after.names, done.fallout
    back = {(table.round_id, table.key) for table in done.restored}
    due = slots_of(done.stage, done.after.facts_of(done.stage))
    sentences = []
    for table in fallout.replaced:
        if table.round.stage == done.stage and (table.round_id, table.key) not in back:
            sides = [names[one] if isinstance(one, int) else one for one in due.get(table.key, ())]
            fate = f"is drawn again, for {listed(sides)}" if sides else "is not needed"
            sentences.append(f"{table.title} {fate}.")
    if done.restored:
        sentences.append(f"Brought back as before the correction: {_titles(done.restored)}.")
    else:
        sentences += [f"{_name(stage)} is drawn afresh." for stage in fallout.taken_back]
    if struck := [table for table in fallout.started if table in fallout.replaced]:
        sentences.append(f"What has been played since no longer counts: {_titles(struck)}.")
    elif fallout.started:
        sentences.append(f"Whoever sits there keeps their seat: {_titles(fallout.started)}.")
    return sentences


def _on_the_cut(done: Amendment) -> list[str]:
    if done.stage.number == len(done.after.stages):
        return []
    was, now = _through(done.before, done.stage), _through(done.after, done.stage)
    if was == now:
        return []
    coming, going = ([done.after.names[one] for one in some] for some in (now - was, was - now))
    stage = _name(done.after.stages[done.stage.number])
    return [f"{stage} would have {listed(sorted(coming))} in place of {listed(sorted(going))}."]


def _through(record: Record, stage: Stage) -> set[int]:
    """As seeded, or before the cut as things stand."""
    seeded = {seeding.entry_id for seeding in record.seedings(record.stages[stage.number])}
    return seeded or {entrant.id for entrant in plan.qualifiers(record.facts_of(stage))}


def _standings(done: Amendment) -> list[Move]:
    standings = done.stage.format.standings
    before = {row.entrant: row for row in standings(done.before.facts_of(done.stage))}
    after = standings(done.after.facts_of(done.stage))
    return [
        Move(done.after.names[row.entrant], old.rank, row.rank, old.points, row.points)
        for row in sorted(after, key=lambda row: row.entrant not in done.played.sides)
        if (old := before.get(row.entrant)) and (old.rank, old.points) != (row.rank, row.points)
    ]


def _final_ranks(done: Amendment) -> list[Move]:
    if not (done.was_over and done.event.is_over and len(done.after.reached) > 1):
        return []
    before = done.before.final_ranks()
    return [
        Move(done.after.names[entry], before[entry], rank)
        for entry, rank in done.after.final_ranks().items()
        if before[entry] != rank
    ]


def _ratings(record: Record, results: Sequence[Result]) -> list[RatingMove]:
    shifts = forecast(results)
    players: Mapping[int, Player] = Player.objects.in_bulk(one.player_id for one in shifts) | {
        player.pk: player for team in record.roster.values() for player in team.players
    }
    moves = [RatingMove(players[one.player_id].name, one.before, one.after) for one in shifts]
    return sorted(moves, key=lambda move: -abs((move.after or 0) - (move.before or 0)))


def _name(stage: Stage) -> str:
    return f"Stage {stage.number} ({stage.format.name})"


def _titles(tables: Sequence[Table]) -> str:
    if len(tables) > MOST_NAMED_TABLES:
        return counted(len(tables), "table")
    return listed(table.title for table in tables)
