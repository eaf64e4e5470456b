"""An event of random mishaps, run by the pure formats alone. It needs no database, and is quick."""

from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random
from types import SimpleNamespace as Plain

from tests.tournaments.mayhem import properties
from tests.tournaments.mayhem.account import Account
from tests.tournaments.mayhem.findings import Property
from tests.tournaments.mayhem.plans import KNOCKOUTS, draw_plan
from tournaments.formats.facts import Entrant, Result, Stage, Status
from tournaments.formats.figures import Figures
from tournaments.formats.plan import as_json, final_ranks, qualifiers, read_plan
from tournaments.formats.points import rank_places
from tournaments.formats.registry import format_of
from tournaments.formats.rehearsal import Rehearsal
from tournaments.formats.verdict import judge

MOST_TURNS = 400
TURN_MS = 45_000


class InMemory:
    def __init__(self, seed, findings):
        self.lots, self.findings, self.account = Random(seed), findings, Account()
        size = self.lots.choice([2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 11, 13])
        stages = draw_plan(seed, self.lots, size)
        findings.tell(f"{size} entrants in {stages}")
        self.plan = read_plan(stages, max_sides=5)
        self.trouble = self.lots.choice([0, 0.05, 0.15, 0.3])
        self.highest_score = self.lots.choice([1, 3, 40])
        self.closed, self.is_finished = [], False
        self.editions, self._numbers = {}, count()
        """Tells a table from one that had its key before a correction."""
        self._open(tuple(Entrant(number, number) for number in range(1, size + 1)))

    @property
    def stage(self):
        return self.run.stage

    def play(self):
        while True:
            self._play_stage()
            if len(self.closed) + 1 == len(self.plan):
                break
            self.closed.append(self.stage)
            self._open(qualifiers(self.stage, self.plan[len(self.closed)]))
            self._check(self.closed[-1], self.account.picture.stages[len(self.closed) - 1])
        self.is_finished = True
        self._look()
        self._check(self.stage, self.account.picture.stages[-1])

    def _open(self, field):
        self.run = Rehearsal(Stage(self.plan[len(self.closed)], field))
        self._look()

    def _play_stage(self):
        for _ in range(MOST_TURNS):
            step = self.run.advance()
            self._look()
            if self.lots.random() < 0.15:
                self._check(self.stage, self.account.picture.stages[len(self.closed)])
            if step.over and not self._befall():
                return
            if not step.over:
                is_waiting = any(self.run.running()) or (step.wake_ms or 0) > self.run.now_ms
                assert is_waiting, "The stage has stalled."
                self.run.now_ms += TURN_MS
                for table in list(self.run.running()):
                    if self.lots.random() < 0.9:
                        self._give(table)
                self._befall()
        raise AssertionError("The stage does not end.")

    def _befall(self):
        """Says whether anything did."""
        mishaps = sum(self.lots.random() < self.trouble for _ in range(3))
        deeds = self.lots.choices(list(DEEDS), list(DEEDS.values()), k=mishaps)
        if self.closed and not self.stage.tables:  # The site would change the stage before it.
            return False
        if deeds:
            self._look()
        for deed in deeds:
            if said := deed(self, self.lots.choice(self.stage.entrants)):
                self.findings.tally[deed.__name__] += 1
                self.findings.tell(f"{deed.__name__} {said}")
                self._look()
        return bool(deeds)

    def _give(self, table, *, is_correction=False):
        match_id, sides = self._match_id(table, len(table.matches)), table.matches[-1].sides
        removed = self.account.sittings[match_id].removed | self.account.gone
        sheet = {
            side: None
            if self.lots.random() < self.trouble / 2 or (side in removed and not is_correction)
            else self.lots.randint(0, self.highest_score)
            for side in sides
        }
        if self.lots.random() < self.trouble / 6:
            sheet, result = None, Result(void=True)
        else:
            scores = list(sheet.values())
            places = rank_places([None if score is None else -score for score in scores])
            is_played = sum(score is not None for score in scores) > 1
            result = Result(places, tuple(score or 0 for score in scores) if is_played else ())
        self.findings.tell(f"{table.key}: {sheet or 'void'}")
        self.findings.tally["result"] += 1
        self.account.give(match_id, sheet, is_correction=is_correction)
        self.run.settle({table.key: result})

    # The deeds. Each says what it did, if anything.

    def withdraw(self, entrant):
        if entrant.id not in self.account.gone:
            self.account.withdrawn.add(entrant.id)
            self.run.change(entrant.id, status=Status.WITHDRAWN)
            return entrant.id
        return None

    def disqualify(self, entrant):
        self.account.disqualified.add(entrant.id)
        self.run.change(entrant.id, status=Status.DISQUALIFIED)
        return entrant.id

    def come_back(self, _):
        if not (missing := [one.id for one in self.stage.entrants if not one.present]):
            return None
        entrant = self.lots.choice(missing)
        self.account.withdrawn.discard(entrant)
        self.account.disqualified.discard(entrant)
        self.run.change(entrant, status=Status.PRESENT, ready_ms=self.run.now_ms)
        return entrant

    def penalize(self, entrant):
        if self.stage.settings.format in KNOCKOUTS:
            return None
        points = Fraction(self.lots.choice(["0", "0.33", "0.5", "1", "2"]))
        self.run.change(entrant.id, penalty=points)
        return f"{entrant.id} by {points}"

    def excuse(self, entrant):
        if not (format_of(self.stage).may_excuse and entrant.may_come):
            return None
        number = self.stage.rounds_drawn + 1
        self.account.excused[len(self.closed) + 1, entrant.id].add(number)
        self.run.change(entrant.id, excused=entrant.excused | {number})
        return f"{entrant.id} from round {number}"

    def join_late(self, _):
        if self.closed or not format_of(self.stage).admits(self.stage, self.run.now_ms):
            return None
        number = len(self.stage.entrants) + 1
        late = Entrant(number, number, ready_ms=self.run.now_ms)
        self.run.stage = replace(self.stage, entrants=(*self.stage.entrants, late))
        return number

    def correct(self, _):
        ended = [one for one in self.stage.tables if one.matches and one.matches[-1].result]
        if not ended:
            return None
        before, table = self.stage, self.lots.choice(ended)
        self._give(table, is_correction=True)
        outdated = format_of(before).outdated(before, self.stage)
        if self.lots.random() < 0.4:
            return f"{table.key}, and all stands"
        self.run.retract(outdated)
        self.editions |= {(len(self.closed) + 1, key): next(self._numbers) for key in outdated}
        return f"{table.key}, and {outdated} are drawn again"

    # The properties

    def _look(self):
        stages = [*self.closed, self.stage]
        earlier = self.account.picture.stages[: len(self.closed) - 1] if self.closed else []
        shown = earlier + [
            self._picture_of(stage, number)
            for number, stage in enumerate(stages, 1)
            if number > len(earlier)
        ]
        statuses = {one.id: one.status.value for stage in stages for one in stage.entrants}
        ranks = {row.entrant: row.rank for row in final_ranks(stages)} if self.is_finished else {}
        entrants = [Plain(id=one, status=statuses[one], rank=ranks.get(one)) for one in statuses]
        event = Plain(status="finished" if self.is_finished else "running")
        self.account.see(Plain(event=event, entrants=entrants, stages=shown))
        properties.check_draws(self.account, self.findings)

    def _picture_of(self, stage, number):
        rows, is_scored = format_of(stage).standings(stage), stage.settings.format not in KNOCKOUTS
        earned = {(li.table, row.entrant): li.points for row in rows for li in row.lines}
        tables = []
        for table in stage.tables:
            verdict = judge(stage, table)
            sides = [
                Plain(
                    entrant=side,
                    place=place if verdict.decided else None,
                    points=earned.get((table.key, side)) if is_scored else None,
                )
                for side, place in zip(table.sides, verdict.cut_places, strict=True)
            ]
            matches = [
                _match_of(match, self._match_id(table, position, number))
                for position, match in enumerate(table.matches, 1)
            ]
            tables.append(
                Plain(
                    key=table.key,
                    round=table.round,
                    is_bye=table.is_bye,
                    sides=sides,
                    matches=matches,
                )
            )
        standings = [
            Plain(
                entrant=row.entrant,
                rank=row.rank,
                group=row.group,
                tier=row.tier.key,
                points=row.points if is_scored else None,
            )
            for row in rows
        ]
        return Plain(
            number=number,
            format=stage.settings.format,
            settings=Plain(**as_json(stage.settings)),
            standings=standings,
            tables=tables,
        )

    def _match_id(self, table, position, number=None):
        number = number or len(self.closed) + 1
        edition = self.editions.get((number, table.key))
        return (number, table.key, edition, position)

    def _check(self, stage, shown):
        properties.check_standings(self.account, self.findings)
        rows = format_of(stage).standings(stage)
        is_scored = stage.settings.format not in KNOCKOUTS
        written = Figures(rows)
        figures = {
            row.entrant: Plain(
                group=row.group,
                rank=row.group_rank or row.rank,
                numbers=[written.of(row).number(*one) for one in row.figures] if is_scored else [],
                note=row.note,
            )
            for row in rows
        }
        properties.check_shown_figures(self.account, self.findings, shown, figures)
        between_groups = {
            row.entrant: Plain(
                group="",
                rank=row.rank,
                numbers=[
                    -row.group_rank,
                    *(written.of(row).number(*one, True) for one in row.per_table),
                ],
                note=row.note,
            )
            for row in rows
            if row.group
        }
        properties.check_shown_figures(self.account, self.findings, shown, between_groups)
        self._check_order(stage, rows)
        self._check_bracket(stage, shown)

    def _check_order(self, stage, rows):
        """The same facts, met in another order and under other numbers."""
        ids = dict(zip(stage.by_id, self.lots.sample(range(100), len(stage.by_id)), strict=True))
        entrants = [replace(one, id=ids[one.id]) for one in stage.entrants]
        tables = [_renumbered(table, ids) for table in stage.tables]
        self.lots.shuffle(entrants)
        self.lots.shuffle(tables)
        tables.sort(key=lambda table: table.round)
        if stage.settings.format in ("swiss", "arena"):  # There, seeds decide no rank.
            entrants = [replace(one, seed=seed) for seed, one in enumerate(entrants, 1)]
        other = replace(stage, entrants=tuple(entrants), tables=tuple(tables))
        found, expected = (
            {name(row.entrant): (row.rank, row.points, row.tiebreaks) for row in some}
            for some, name in (
                (format_of(other).standings(other), {new: old for old, new in ids.items()}.get),
                (rows, int),
            )
        )
        self.findings.check_equal(Property.ORDER, "The standings", found, expected)

    def _check_bracket(self, stage, shown):
        columns = (one for section in format_of(stage).bracket(stage) for one in section.columns)
        boxes = {box.key: box for column in columns for box in column.boxes}
        for table in shown.tables if boxes else ():
            if not table.is_bye and any(side.place for side in table.sides):
                self.findings.check_equal(
                    Property.AGREEMENT,
                    f"The bracket's places at {table.key}",
                    {slot.entrant: slot.place for slot in boxes[table.key].slots},
                    {side.entrant: side.place for side in table.sides},
                )


DEEDS = {
    InMemory.come_back: 5,
    InMemory.correct: 4,
    InMemory.withdraw: 3,
    **dict.fromkeys([InMemory.disqualify, InMemory.excuse, InMemory.join_late], 2),
    InMemory.penalize: 1,
}
"""With how often each is tried."""


def _match_of(match, match_id):
    result = match.result
    is_placed = result and not result.void
    sides = [
        Plain(
            entrant=side,
            place=result.places[seat] if is_placed else None,
            score=result.scores[seat] if is_placed and result.scores else None,
        )
        for seat, side in enumerate(match.sides)
    ]
    source = result and ("void" if result.void else "play" if result.scores else "walkover")
    return Plain(id=match_id, is_playoff=match.playoff, source=source, sides=sides)


def _renumbered(table, ids):
    def sides(seated):
        return tuple(ids[side] for side in seated.sides)

    matches = tuple(replace(match, sides=sides(match)) for match in table.matches)
    return replace(table, sides=sides(table), matches=matches)
