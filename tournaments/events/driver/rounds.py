"""Stores what a format asks for: draws, and matches at their tables."""

from collections.abc import Sequence
from dataclasses import asdict

from games.contract import places
from tournaments.core import clock
from tournaments.events.driver import time_caps
from tournaments.events.driver.busy_players import wait_for_the_busy
from tournaments.events.models import Side, Stage, Table, TableMatch
from tournaments.events.reads.downtime import grace_ms
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import Lineup
from tournaments.formats.contract import Draw, Opening
from tournaments.formats.facts import Status
from tournaments.matches import rulings
from tournaments.matches.models import Match
from tournaments.matches.referee.commands import Disqualify
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.referee.state import Kind
from tournaments.matches.store import submit
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.notices.outbox import mark_seen
from tournaments.players.models import Player


def publish_draw(stage: Stage, draw: Draw) -> dict[Table, tuple[int, ...]]:
    """Gives the new tables, each with its entries."""
    round_, is_new = stage.rounds.get_or_create(
        number=draw.round, defaults={"name": draw.name, "drawn_at": clock.now()}
    )
    if not is_new and not round_.tables.filter(replaced_by=None).exists():
        round_.name, round_.drawn_at = draw.name, clock.now()
        round_.save(update_fields=["name", "drawn_at"])
    tables = Table.objects.bulk_create(
        Table(
            round=round_,
            key=drawn.key,
            label=drawn.label,
            advance=drawn.advance,
            reasons=[asdict(reason) for reason in drawn.reasons],
        )
        for drawn in draw.tables
    )
    seated = {table: drawn.sides for table, drawn in zip(tables, draw.tables, strict=True)}
    Side.objects.bulk_create(
        Side(table=table, number=number, entry_id=entry)
        for table, entries in seated.items()
        for number, entry in enumerate(entries, start=1)
    )
    return seated


def open_matches(record: Excerpt, stage: Stage, openings: Sequence[Opening]) -> list[TableMatch]:
    """A fixed number of queries, and a few more for each table with a known absentee.

    A walkover is a match too, so that its result can be corrected like any other.
    """
    tables = {table.key: table for table in record.tables[stage.pk]}
    at_tables = [
        TableMatch(
            table=tables[opening.table],
            number=opening.number,
            sides=list(opening.sides),
            is_playoff=opening.playoff,
            were_called=opening.walkover is None,
            due_at=time_caps.first_look_at(record.event, tables[opening.table].round),
        )
        for opening in openings
    ]
    plans = [plan_of(record, played) for played in at_tables]
    for played, match in zip(at_tables, open_tables(plans), strict=True):
        played.match = match
    TableMatch.objects.bulk_create(at_tables)
    for opening, plan, played in zip(openings, plans, at_tables, strict=True):
        absent = [player for entry in opening.absent for player in record.roster[entry].players]
        if opening.walkover:
            _give_walkover(played.match, plan.players, absent)
        elif absent:
            _take_out(played.match, [record.roster[entry] for entry in opening.absent])
    wait_for_the_busy([played.match_id for played in at_tables])
    return at_tables


def plan_of(record: Excerpt, played: TableMatch) -> TablePlan:
    event = record.event
    teams = [record.roster[entry].players for entry in played.sides]
    sides = event.rules.sides(sum(map(len, teams)), event.options)
    seated = {
        seat: player
        for seats, team in zip(sides, teams, strict=True)
        for seat, player in zip(seats, team, strict=True)
    }
    return TablePlan(
        event.rules,
        [seated[seat] for seat in sorted(seated)],
        event.options,
        Kind.OVER_THE_BOARD if event.is_over_the_board else Kind.EVENT,
        title=f"{event.name}, {played.title}",
        facts=event.facts_of_tables | {"table": played.title},
        no_show_ms=event.no_show_s * 1000 + grace_ms(record.outages),
        clock_rate=event.clock_rate,
        fixes_names=True,
        listed=event.is_public,
    )


def _take_out(match: Match, teams: Sequence[Lineup]) -> None:
    """The others play on. No score that is typed in later lifts the disqualified above them."""
    for team in teams:
        for player in team.players:
            if team.entry.status == Status.DISQUALIFIED:
                submit(match.pk, Disqualify(player.pk))
            rulings.remove_player(match.pk, player.pk)
        mark_seen(team.players, path=match.get_absolute_url())


def _give_walkover(match: Match, seated: Sequence[Player | None], absent: list[Player]) -> None:
    outcome = Outcome(
        Source.WALKOVER,
        places([(player not in absent,) for player in seated]),
        scores=(0,) * len(seated),
        forfeits=tuple(seat for seat, player in enumerate(seated, start=1) if player in absent),
    )
    rulings.rule_result(match.pk, outcome, replaces=0)
    # Nobody is called to a table at which there is nothing to play.
    mark_seen(seated, path=match.get_absolute_url())
