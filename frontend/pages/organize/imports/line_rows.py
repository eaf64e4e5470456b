"""The lines of a preview, a page at a time, since a form can only have so many fields."""

from collections import defaultdict
from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from tournaments.entrant_lists.choices import Choices
from tournaments.events.actions.entrants.import_plan import ImportPlan, Verdict

PAGE_SIZE = 200


@dataclass(frozen=True, slots=True)
class LineRow:
    line: int
    verdicts: list[Verdict]
    """One for each person on it."""

    @property
    def is_ticked(self) -> bool:
        return any(verdict.is_added for verdict in self.verdicts)

    @property
    def has_box(self) -> bool:
        return self.is_ticked or any(verdict.can_tick for verdict in self.verdicts)


def page_of_lines(plan: ImportPlan, choices: Choices, number: int | str) -> "Page[LineRow]":
    """Those that need a look come first. A line stays where it is when its box is changed."""
    by_line = defaultdict(list)
    for verdict in plan.verdicts:
        by_line[verdict.line].append(verdict)

    def place(row: LineRow) -> tuple[bool, bool, int]:
        is_left_out = not row.is_ticked and row.line not in choices.untick
        has_remark = any(one.entrant and one.entrant.remarks for one in row.verdicts)
        return not (is_left_out or row.line in choices.tick), not has_remark, row.line

    rows = sorted((LineRow(line, verdicts) for line, verdicts in by_line.items()), key=place)
    return Paginator(rows, PAGE_SIZE).get_page(number)
