"""From `Terms` to an event's rows, and back."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from games.registry import get_game
from tournaments.core import clock
from tournaments.events.driver import reminders
from tournaments.events.models import Event, Recurrence, Stage
from tournaments.events.models.events import new_join_code
from tournaments.events.settings.terms import Terms
from tournaments.formats.plan import as_json, read_settings

_APART = ("game", "stages", "repeats", "rotation")
_COLUMNS = [term.name for term in fields(Terms) if term.name not in _APART]
_WORDS = ("name", "description")
_SETTINGS = [*(name for name in _COLUMNS if name not in (*_WORDS, "starts_at")), "stages"]


def terms_of(event: Event) -> Terms:
    return Terms(
        game=event.rules,
        # With any setting that is newer than the event, or every edit would seem to change them.
        stages=[as_json(read_settings(stage.settings)) for stage in event.stages.all()],
        repeats=event.recurrence.rule if event.recurrence and event.recurs else "",
        rotation=tuple(event.rotation) if event.recurs else (),
        **{name: getattr(event, name) for name in _COLUMNS},
    )


def usual_terms(event: Event) -> Terms:
    """Without what was changed for this date only. The next date of a series starts from these."""
    usual: dict[str, Any] = event.usual_words | event.usual_settings
    if "game" in usual:
        usual["game"] = get_game(usual["game"])
    return replace(terms_of(event), starts_at=event.usual_starts_at or event.starts_at, **usual)


def store_usual(event: Event, usual: Terms) -> None:
    """Keeps only what differs, so a change that is taken back leaves nothing."""
    own = terms_of(event)

    def differing(names: Iterable[str]) -> dict[str, Any]:
        values = {name: getattr(usual, name) for name in names}
        return {name: value for name, value in values.items() if value != getattr(own, name)}

    event.usual_words, event.usual_settings = differing(_WORDS), differing(_SETTINGS)
    if usual.game.key != event.game:
        event.usual_settings["game"] = usual.game.key
    event.usual_starts_at = None if usual.starts_at == event.starts_at else usual.starts_at
    event.save(update_fields=["usual_words", "usual_settings", "usual_starts_at"])


def store_terms(event: Event, terms: Terms) -> None:
    """All but the recurrence, which outlives any one event."""
    is_new = event._state.adding
    is_retimed = (event.starts_at, event.check_in_s) != (terms.starts_at, terms.check_in_s)
    for name in _COLUMNS:
        setattr(event, name, getattr(terms, name))
    event.game, event.rules_version = terms.game.key, terms.game.version
    event.rotation = list(terms.rotation)
    while is_new and Event.objects.filter(join_code=event.join_code).exists():
        event.join_code = new_join_code()
    event.save(force_insert=is_new)
    if event.is_scheduled:
        schedule(event, is_retimed=is_retimed)
    event.stages.all().delete()
    Stage.objects.bulk_create(
        Stage(event=event, number=number, settings=stage)
        for number, stage in enumerate(terms.stages, start=1)
    )


def schedule(event: Event, *, is_retimed: bool = True) -> None:
    """Leaves the event for the workers. A draft is never due, so none of them looks at it."""
    if is_retimed:
        reminders.expect(event, event.starts_at)
    event.due_at, event.attempts = event.next_moment(), 0
    event.save(update_fields=["due_at", "attempts"])


def store_recurrence(event: Event, rule: str) -> None:
    """Later events follow this one's usual day and hour. With no rule there are none."""
    if not rule:
        Recurrence.objects.filter(pk=event.recurrence_id or 0, stopped_at=None).update(
            stopped_at=clock.now()
        )
        return
    recurrence, usual = event.recurrence or Recurrence(), usual_terms(event)
    recurrence.rule, recurrence.stopped_at = rule, None
    recurrence.first_at, recurrence.time_zone = usual.starts_at, usual.time_zone
    recurrence.save()
    event.recurrence = recurrence
    event.save(update_fields=["recurrence"])
