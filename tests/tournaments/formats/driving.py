"""Shorthand for running a stage by hand. Entrants are numbered by seed."""

from dataclasses import replace

from tournaments.formats.explaining import explain, opponents_of
from tournaments.formats.facts import Entrant, Result, Stage
from tournaments.formats.plan import read_settings
from tournaments.formats.points import rank_places
from tournaments.formats.registry import format_of
from tournaments.formats.rehearsal import Rehearsal


def new_stage(kind, entrants, **settings):
    field = tuple(Entrant(number, number) for number in range(1, entrants + 1))
    return Stage(read_settings({"format": kind, **settings}), field)


class Run(Rehearsal):
    @classmethod
    def start(cls, kind, entrants, **settings):
        run = cls(new_stage(kind, entrants, **settings))
        run.advance()
        return run

    def explain(self, entrant):
        rows, compared = self.rows(), self.format.comparisons(self.stage)[entrant]
        opponents = [rows[other] for other in opponents_of(rows[entrant])]
        return explain(self.format, self.stage.rounds_drawn, rows[entrant], opponents, compared)

    @property
    def format(self):
        return format_of(self.stage)

    def table(self, key):
        return next(table for table in self.stage.tables if table.key == key)

    def table_of(self, entrant):
        return next(table for table in reversed(self.stage.tables) if entrant in table.sides)

    def drawn(self, number):
        return sorted(sorted(table.sides) for table in self.stage.tables if table.round == number)

    def seated(self):
        return sorted(sorted(table.matches[-1].sides) for table in self.running())

    def record(self, key, places):
        """Gives or corrects a result, with places by entrant. Whoever is left out forfeits."""
        sides = self.table(key).matches[-1].sides
        self.settle({key: Result(tuple(places.get(side) for side in sides))})

    def finish(self, *order):
        """Ends the table at which these sit, in this order, and moves on."""
        self.record(self.table_of(order[0]).key, {side: n for n, side in enumerate(order, 1)})
        return self.advance()

    def favourites_win(self):
        self.settle({t.key: Result(rank_places(t.matches[-1].sides)) for t in self.running()})
        return self.advance()

    def play_out(self):
        while not self.favourites_win().over:
            pass
        return self

    def enter(self, entrant):
        late = Entrant(entrant, entrant, ready_ms=self.now_ms)
        self.stage = replace(self.stage, entrants=(*self.stage.entrants, late))

    def rows(self):
        return {row.entrant: row for row in self.format.standings(self.stage)}

    def ranks(self):
        return {entrant: row.rank for entrant, row in self.rows().items()}

    def points(self):
        return {entrant: row.points for entrant, row in self.rows().items()}
