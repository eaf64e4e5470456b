"""A Swiss at real boards in its third round, and another event that is about to start."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from django.test import Client
from django.urls import reverse

from benchmarks import big_event
from benchmarks.cost import Cost
from benchmarks.scratch_django import cost_with_database, vacuum
from benchmarks.suite import Spoiled
from tournaments.events.driver.advance import advance_event
from tournaments.events.reads.storing import store_view
from tournaments.matches.models import Match
from tournaments.organizations.models import Membership
from tournaments.players.models import Player

SWISS = {"format": "swiss", "table_size": 2, "rounds": 9}
SCORES = {"score_1_1": 5, "score_2_1": 3}


class ThirdRound:
    """Two of its organizers play too. One enters the results, and the other only looks."""

    def __init__(self, size: int) -> None:
        people = big_event.create_accounts(size + 10, f"of{size}-")
        self._outsiders, entrants = people[size:], people[:size]
        self._entrants = entrants
        scorer, visitor, *self._unchecked = entrants
        self._event = big_event.schedule_event(scorer, entrants, SWISS, is_over_the_board=True)
        self._next = big_event.schedule_event(scorer, entrants, SWISS, check_in_s=7200)
        self._next.entries.update(checked_in_at=None)
        Membership.objects.create(
            organization=self._event.organization, player=visitor, role="organizer"
        )
        big_event.start_event(scorer, self._event.pk)
        for number in range(2):
            vacuum()
            big_event.end_matches(big_event.running_matches(self._event.pk), Random(number))
            advance_event(self._event.pk)
        vacuum()
        own = set(Match.objects.filter(seats__player__in=(scorer, visitor)))
        self._open = [one for one in big_event.running_matches(self._event.pk) if one not in own]
        self._scorer, self._visitor = _browser_of(scorer), _browser_of(visitor)
        self._reads = self._paths(self._open.pop())
        self.take_turn(is_warming=True)

    def take_turn(self, *, is_warming: bool = False) -> dict[str, Cost]:
        """The first request to a route pays for its imports and templates, so it is not counted."""
        costs = {}
        for work, path in self._reads.items():
            if is_warming:
                _open(self._visitor, path)
                continue
            self._enter_result()
            costs[f"{work}: who entered it"] = cost_with_database(
                partial(_open, self._scorer, path)
            )
            self._enter_result()
            store_view(self._event.pk)  # As a worker would. Nothing is cached for this version yet.
            costs[f"{work}: a visitor"] = cost_with_database(partial(_open, self._visitor, path))
        actions = self._actions(ended=self._enter_result())
        before = self._counts()
        costs |= {work: cost_with_database(act) for work, act in actions.items()}
        if any(now >= then for now, then in zip(self._counts(), before, strict=True)):
            raise Spoiled("An action was refused.")
        return costs

    def _counts(self) -> tuple[int, int]:
        """A withdrawal or a check-in redirects even if it is refused. Each lowers one of these."""
        present = self._event.entries.filter(status="present", members__player__in=self._entrants)
        return present.count(), self._next.entries.filter(checked_in_at=None).count()

    def _paths(self, match: Match) -> dict[str, str]:
        key, played = self._event.pk, match.at_table
        page, entry = self._event.get_absolute_url(), played.sides[0]
        return {
            "Event page": page,
            "Standings tab": f"{page}?view=standings",
            "Why this rank": reverse("event-rank", args=[key, 1, entry]),
            "Why this table": reverse("event-table", args=[key, 1, played.table.key]),
            "A table's page": reverse("result-report", args=[key, match.pk]),
            "One's own entry, by API": reverse("api:event-entry", args=[key]),
            "50 rows of standings, by API": reverse("api:event-standings", args=[key, 1]),
            "Control room": reverse("event-control", args=[key]),
            "Entrants tab": reverse("event-entrants", args=[key]),
            "Workbook": reverse("event-export", args=[key, "results.xlsx"]),
        }

    def _actions(self, ended: Match) -> dict[str, Callable[[], None]]:
        """Each is a POST with the page that asks before it, but not the page that it leads to."""
        key, match, reported = self._event.pk, self._open.pop(), self._open.pop()
        leaver, reporter = (
            _browser_of(one.seats.get(number=1).player) for one in (ended, reported)
        )
        early, late = _browser_of(self._outsiders.pop()), _browser_of(self._outsiders.pop())
        arrival = _browser_of(self._unchecked.pop())
        for event in (self._event, self._next):
            store_view(event.pk)
        return {
            "Enter a score": partial(
                _fill_in,
                self._scorer,
                reverse("result-edit", args=[key, match.pk]),
                SCORES | {"revision": 0, "step": "save"},
            ),
            "Report a score": partial(
                _fill_in, reporter, reverse("result-report", args=[key, reported.pk]), SCORES
            ),
            "Withdraw": partial(_fill_in, leaver, reverse("event-withdraw", args=[key])),
            "Join late": partial(_fill_in, late, _by_code(self._event.join_code)),
            "Join before the start": partial(_fill_in, early, _by_code(self._next.join_code)),
            "Check in": partial(_post, arrival, reverse("event-check-in", args=[self._next.pk])),
        }

    def _enter_result(self) -> Match:
        match = self._open.pop()
        path = reverse("result-edit", args=[self._event.pk, match.pk])
        _post(self._scorer, path, SCORES | {"revision": 0, "step": "save"})
        return match


def _by_code(code: str) -> str:
    return reverse("join-by-code", args=[code])


def _browser_of(player: Player | None) -> Client:
    assert player
    assert player.user
    browser = Client()
    browser.force_login(player.user)
    return browser


def _open(browser: Client, path: str) -> None:
    if (status := browser.get(path).status_code) != 200:
        raise Spoiled(f"{path} answered {status}.")


def _post(browser: Client, path: str, data: dict[str, Any] | None = None) -> None:
    if (status := browser.post(path, data).status_code) != 302:
        raise Spoiled(f"A form at {path} was answered with {status}.")


def _fill_in(browser: Client, path: str, data: dict[str, Any] | None = None) -> None:
    _open(browser, path)
    _post(browser, path, data)
