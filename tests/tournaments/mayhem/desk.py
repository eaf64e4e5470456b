"""Takes decisions as a referee does, by way of their previews, and holds each to what it said."""

from dataclasses import dataclass

from django.db import connection

from tests.tournaments.mayhem.findings import Property
from tests.tournaments.mayhem.plans import KNOCKOUTS
from tournaments.events.actions.entrants import answers, members
from tournaments.events.decisions import deciding
from tournaments.events.decisions.deciding import Consent
from tournaments.events.decisions.previews import Effects
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.models import EntryInvitation, Table


@dataclass
class Taken:
    decision_id: int
    effects: Effects
    """What its preview said, for the choice that was made."""
    restores: bool
    """Whether it brought back a table that had been set aside."""


def take(site, change, *, replays=True):
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        preview = deciding.preview(*site.boss, change)
    writes = [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
    writes += [sql for sql in statements if " FOR " in sql and "events_event" in sql]
    site.findings.check(Property.PREVIEW, not writes, "It writes or locks: {}", writes[:1])
    set_aside = list(Table.objects.exclude(replaced_by=None).values_list("pk", flat=True))
    consent = Consent("Why", preview.token, replays)
    if isinstance(change, Substitution) and not change.undoes:
        found = members.substitute_player(*site.boss, change.player_id, change.who, consent)
        if isinstance(found, EntryInvitation):
            answers.accept_invitation(found.player, site.cup.id, found.player_id)
    else:
        deciding.decide(*site.boss, change, consent)
    effects = preview.effects if replays else preview.if_they_stand or preview.effects
    restores = Table.objects.filter(pk__in=set_aside, replaced_by=None).exists()
    return Taken(site.cup.event.decisions.latest("pk").pk, effects, restores)


def check_effects(site, effects, before, ratings, at_once):
    """`before` and `ratings` are from before it, and `at_once` from before the workers ran."""
    findings, now, said = site.findings, site.picture, " ".join(effects.tables)
    found = {player: round(mu) for player, mu in site.ratings().items()}
    expected = {player: round(mu) for player, mu in ratings.items()}
    expected |= {move.player_id: move.after for move in effects.ratings}
    expected = {player: rating for player, rating in expected.items() if rating is not None}
    findings.check_equal(Property.PREVIEW, "The ratings", found, expected)
    if "cancelled" in (before.event.status, now.event.status):
        return
    was_over, is_over = (one.event.status == "finished" for one in (before, now))
    ends, reopens = "event ends." in said, "event reopens" in said
    if is_over or site.running():  # Otherwise a break or a review may come before the end.
        holds = (ends, reopens) == (is_over and not was_over, was_over and not is_over)
        why = "The event was {} and is {}, but the preview said: {}"
        findings.check(Property.PREVIEW, holds, why, before.event.status, now.event.status, said)
    if is_over and ends:
        first = [one.name for one in now.entrants if one.rank == 1 and one.tier == "played"]
        holds = len(first) > 3 or all(name in said.partition("event ends.")[2] for name in first)
        findings.check(Property.PREVIEW, holds, "{} won, but the preview said: {}", first, said)
    if is_over and was_over and len(now.stages) > 1 and now.stages[1].standings:
        expected = _final_ranks(before) | {move.entry_id: move.rank for move in effects.final_ranks}
        findings.check_equal(Property.PREVIEW, "The final ranks", _final_ranks(now), expected)
    if is_over:
        _check_standings(findings, effects, before, now)
    elif "event ends" not in said and _drawn(at_once) <= _drawn(before):
        _check_standings(findings, effects, before, at_once)


def _check_standings(findings, effects, before, after):
    """A preview gives the moves in the first stage that has any."""
    said = {move.entry_id: (move.rank, _rounded(move.points)) for move in effects.standings}
    moves = {}
    for was, now in zip(before.stages, after.stages, strict=True):
        if was.number > 1 and was.tables and not now.tables:
            words = " ".join(effects.tables)
            why = "Stage {} is taken back, but the preview said: {}"
            findings.check(
                Property.PREVIEW, f"Stage {was.number} (" in words, why, was.number, words
            )
            break
        rows = {row.entrant: (row.rank, _rounded(row.points)) for row in was.standings}
        moves = {
            row.entrant: place
            for row in now.standings
            if rows.get(row.entrant) not in (None, place := (row.rank, _rounded(row.points)))
        }
        if moves:
            if now.standings[0].points is None:  # A bracket shows no points.
                said = {
                    one: (r, None) for one, (r, _) in said.items() if r != rows.get(one, (0,))[0]
                }
            break
    if moves or not any(stage.format in KNOCKOUTS for stage in before.stages):
        findings.check_equal(Property.PREVIEW, "The moves in the standings", moves, said)
    else:
        moved = [move for move in effects.standings if move.rank != move.rank_before]
        findings.check_equal(Property.PREVIEW, "The moves in the standings", [], moved)


def _rounded(points):
    return points if points is None else round(float(points), 2)


def _final_ranks(picture):
    return {entrant.id: entrant.rank for entrant in picture.entrants}


def _drawn(picture):
    """Byes and walkovers, which pay points as soon as they are drawn."""
    return {
        (stage.number, table.key, *(side.entrant for side in table.sides), match and match.id)
        for stage in picture.stages
        for table in stage.tables
        for match in table.matches or [None]
    }
