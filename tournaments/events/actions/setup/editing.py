"""Gives an event other terms, and the later dates of its series. The caller holds the lock."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from games.refusal import Refusal
from tournaments.events import followers, news
from tournaments.events.actions.setup.publicity import unlist_matches
from tournaments.events.actions.setup.series import Dates, later_dates
from tournaments.events.actions.setup.stored_terms import (
    store_recurrence,
    store_terms,
    store_usual,
    terms_of,
    usual_terms,
)
from tournaments.events.changes import EVENTS, changing, make_due
from tournaments.events.driver import reminders, time_caps
from tournaments.events.entries import registration, teams
from tournaments.events.entries.requirements import misfits
from tournaments.events.entries.roster import require_room
from tournaments.events.models import EntryPlayer, Event, TableMatch
from tournaments.events.news import News
from tournaments.events.reads.eligibility import free_places
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.lineups import read_everyone
from tournaments.events.reads.tables import running_matches
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.terms import LIVE_TERMS, SETTINGS, BadTerm, Terms
from tournaments.language import counted, listed
from tournaments.messages import Wording
from tournaments.notices.outbox import refresh_pages
from tournaments.organizations import audit
from tournaments.players.models import Player

_RECURRENCE_TERMS = {"repeats", "starts_at", "time_zone"}

_MOVED = Wording("event.moved", "{event} has a new time.")


def edit_date(actor: Player, event: Event, given: Terms, dates: Dates) -> dict[str, Any]:
    """Edits one date, and returns the terms that changed."""
    before, terms = terms_of(event), settle_terms(given, has_started=event.is_running)
    changed = [name for name in SETTINGS if getattr(before, name) != getattr(terms, name)]
    changes = {name: getattr(terms, name) for name in changed}
    if not changed:
        return changes
    usual = usual_terms(event)
    is_one_off = dates is Dates.THIS and event.recurs
    if is_one_off:
        _require_one_off(event, usual, changes)
    elif (usual := replace(usual, **changes)) != terms and event.recurs:
        with _for_later_dates():
            settle_terms(usual, has_started=True)
    if event.is_running:
        _edit_running(event, terms, changed)
    else:
        _edit_before_start(event, terms, changed)
    store_usual(event, usual)
    # Left alone otherwise, since this one may have been moved by a change of the clocks.
    if _RECURRENCE_TERMS.intersection(changed) and not is_one_off:
        store_recurrence(event, terms.repeats)
    if event.max_entrants and (free := free_places(event)) < 0:
        taken = event.max_entrants - free
        raise BadTerm("max_entrants", f"{taken} have a place. Allow at least {taken}.")
    if {"stages", "max_entrants", "options"}.intersection(changed):
        require_room(event, 0)
    registration.fill_places(event)
    text = "Changed {terms}, for this date only." if is_one_off else "Changed {terms}."
    words = listed(SETTINGS[name].words for name in changed)
    is_public = event.is_running and "round_cap_s" in changed
    audit.record(actor, event, "event-edited", text, terms=words, is_public=is_public)
    return changes


def edit_later_dates(actor: Player, event: Event, changes: Mapping[str, Any]) -> None:
    for later in later_dates(event) if changes else ():
        with _for_later_dates(), changing(later.pk, by=actor) as locked:
            edit_date(actor, locked, replace(terms_of(locked), **changes), Dates.LATER)


def _require_one_off(event: Event, usual: Terms, changes: Mapping[str, Any]) -> None:
    assert event.recurrence is not None
    for term in changes.keys() & {"repeats", "rotation"}:
        raise BadTerm(term, "This is about every date. Save it for this and all later dates.")
    following = event.recurrence.next_after(usual.starts_at)
    if "starts_at" in changes and changes["starts_at"] >= following:
        message = "The next date comes before that. Cancel this date, or move all later ones too."
        raise BadTerm("starts_at", message)


@contextmanager
def _for_later_dates() -> Iterator[None]:
    try:
        yield
    except BadTerm as problem:
        message = f"That does not work for the later dates. {problem.message}"
        raise BadTerm(problem.term, message, problem.stage_index) from None


def _edit_before_start(event: Event, terms: Terms, changed: list[str]) -> None:
    was_checking_in = event.is_checking_in
    bots = EntryPlayer.objects.filter(event=event).exclude(player__bot_level="")
    if terms.is_over_the_board and bots.exists():
        raise BadTerm("is_over_the_board", "Bots cannot play over the board. Remove them first.")
    if unfit := misfits(terms.bot_policy, Player.objects.filter(entered__event=event)):
        who = counted(len(unfit), "{n} entrant", "{n} entrants")
        message = f"That would shut out {who}. Withdraw them first."
        raise BadTerm("bot_policy", message)
    store_terms(event, terms)
    if event.team_size == 1:
        teams.split_teams(event)
    if event.is_draft:
        return
    if was_checking_in and not event.is_checking_in:
        event.entries.update(checked_in_at=None)
    is_moved = "starts_at" in changed
    if is_moved or event.is_checking_in != was_checking_in:
        _tell_of_new_times(event, is_moved=is_moved)
    followers.announce(event)


def _edit_running(event: Event, terms: Terms, changed: list[str]) -> None:
    if fixed := [SETTINGS[name].words for name in changed if name not in LIVE_TERMS]:
        raise Refusal("already_started", f"It has started, so {listed(fixed)} cannot change.")
    if "reviews_draws" in changed and held_draw(event):
        raise BadTerm("reviews_draws", "A draw is waiting in the control room. Publish it first.")
    had_cap = event.round_cap_s is not None
    for name in changed:
        setattr(event, name, getattr(terms, name))
    event.save(update_fields=changed)
    if "visibility" in changed and not event.is_public:
        unlist_matches(event)
    if "round_cap_s" in changed:
        _move_cap(event, had_cap=had_cap)
    make_due(event.pk)
    refresh_pages(EVENTS)


def _move_cap(event: Event, *, had_cap: bool) -> None:
    """For the matches that are on. One that is in its last lap already stays so."""
    on = running_matches(event)
    uncapped = list((on.exclude(due_at=None) if had_cap else on).select_related("table__round"))
    for played in uncapped:
        played.due_at, played.warned_at = time_caps.first_look_at(event, played.table.round), None
    TableMatch.objects.bulk_update(uncapped, ["due_at", "warned_at"])


def _tell_of_new_times(event: Event, *, is_moved: bool) -> None:
    moved = News("event-moved", _MOVED(event=event.name), event.starts_at, by_mail=True)
    call = reminders.call_to_check_in(event)
    told = []
    for team in read_everyone(event):
        if event.is_checking_in and not team.is_checked_in:
            told.append((team, call))
        elif is_moved:
            told.append((team, moved))
    news.tell(event, told)
