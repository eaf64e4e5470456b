"""A player calls for a referee, who takes the call and answers it."""

from typing import Any

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.precompiled import precompiled
from tournaments.events.changes import changing, require_not_over
from tournaments.events.ended_calls import CALLED, close_as, close_ended_calls, tell_caller
from tournaments.events.models import Event, RefereeCall, TableMatch
from tournaments.events.reads.lineups import entry_of
from tournaments.events.staff_actions import referee_action
from tournaments.events.staff_news import tell_staff
from tournaments.events.wording import one_line
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.organizations.roles import STAFF_ROLES
from tournaments.players.models import Player

_TAKEN, _ANSWERED = "call-taken", "call-answered"

_TABLE_CALLS = Wording("call.from-table", "{table} calls a referee in {event}.")
_PLAYER_CALLS = Wording("call.from-player", "A player calls a referee in {event}.")
_IS_TAKEN = Wording("call.taken", "A referee has taken your call.")
_IS_ANSWERED = Wording("call.answered", "The referee says: {answer}")
_IS_CLOSED = Wording("call.closed", "Your call is dealt with.")


def call_referee(actor: Player, event_id: str, message: str = "") -> RefereeCall:
    """Calling again from the same table rings nobody, but a new message replaces the old."""
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        return open_call(event, actor, message, rings_again=False)


def open_call(event: Event, caller: Player, message: str, *, rings_again: bool) -> RefereeCall:
    """Each player has one open call, which names the table that they are at. It needs the lock."""
    require_not_over(event)
    if (entry := entry_of(caller, event)) is None:
        raise Refusal("not_entered", "Only this event's players can call a referee.")
    message = one_line(message)
    close_ended_calls(event.pk)  # A worker may not yet have heard of their last match's end.
    playing = TableMatch.objects.filter(sides__contains=[entry.pk], match__ended_at=None)
    played = playing.select_related("table__round__stage").first()
    match_id = played.match_id if played else None
    call = event.calls.filter(player=caller, closed_at=None).first()
    if rings_again or call is None or call.match_id != match_id:
        if played:
            word = _TABLE_CALLS(table=played.table.title, event=event.name)
        else:
            word = _PLAYER_CALLS(event=event.name)
        tell_staff(event, STAFF_ROLES, CALLED, word)
    call = call or RefereeCall(event=event, player=caller, created_at=clock.now())
    call.match_id, call.message = match_id, message or call.message
    call.save()
    return call


def cancel_call(actor: Player, event_id: str) -> None:
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        if call := event.calls.filter(player=actor, closed_at=None).first():
            close_as(event, call, referee=None)


@referee_action
def take_call(actor: Player, event: Event, call_id: int) -> None:
    """Tells the player and the other referees that the caller is coming."""
    call = _find_open(event, call_id)
    if call.referee == actor:
        return
    if call.referee:
        raise Refusal("call_taken", f"{call.referee.name} has already taken this call.")
    call.referee = actor
    call.save(update_fields=["referee"])
    tell_caller(call, _TAKEN, _IS_TAKEN())
    audit.record(actor, event, "call-taken", "Took a call from {who}.", who=call.player)


@referee_action
def answer_call(actor: Player, event: Event, call_id: int, answer: str = "") -> None:
    """Closes a call.

    Any referee may, so that a call does not hang on one who took it and was called away.
    """
    call = _find_open(event, call_id)
    call.answer = one_line(answer)
    close_as(event, call, actor)
    word = _IS_ANSWERED(answer=call.answer) if call.answer else _IS_CLOSED()
    tell_caller(call, _ANSWERED, word)
    audit.record(actor, event, "call-answered", "Answered {who}'s call.", who=call.player)


@precompiled
def _last_call(player_id: int, event_id: str) -> QuerySet[RefereeCall]:
    calls = RefereeCall.objects.filter(event=event_id, player=player_id)
    return calls.select_related("referee").order_by("-pk")[:1]


def latest_call(player: Player, event: Event) -> RefereeCall | None:
    """The player's open call, or else the last one if it was answered."""
    calls = _last_call(player.pk, event.pk)
    return next((call for call in calls if call.referee or not call.closed_at), None)


def calls_of(player: Player) -> list[Any]:
    """For the export of an account."""
    return list(player.referee_calls.values("event", "created_at", "message", "answer"))


def _find_open(event: Event, call_id: int) -> RefereeCall:
    call = event.calls.filter(pk=call_id).first()
    if call is None or call.closed_at:
        if call and call.referee:
            why = f"{call.referee.name} has answered it"
        elif call and call.match and call.match.ended_at:
            why = "its match is over"
        else:
            why = "it was cancelled"
        raise Refusal("call_closed", f"This call is no longer open: {why}.")
    return call
