"""A player calls for a referee, who takes the call and answers it."""

from typing import Any

from games.refusal import Refusal
from tournaments import clock
from tournaments.events import audit
from tournaments.events.changes import changing, require_not_over
from tournaments.events.control.staff_news import retract_from_staff, tell_staff
from tournaments.events.entrants.roster import entry_of
from tournaments.events.models import Event, RefereeCall, TableMatch
from tournaments.events.news import NEWS_LASTS
from tournaments.events.organizations.roles import STAFF_ROLES, require_referee
from tournaments.events.wording import one_line
from tournaments.messages import Message, Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player

CALLED = "referee-call"
_TAKEN, _ANSWERED = "call-taken", "call-answered"

_TABLE_CALLS = Wording("call.from-table", "{table} calls a referee in {event}.")
_PLAYER_CALLS = Wording("call.from-player", "A player calls a referee in {event}.")
_IS_TAKEN = Wording("call.taken", "A referee has taken your call.")
_IS_ANSWERED = Wording("call.answered", "The referee says: {answer}")
_IS_CLOSED = Wording("call.closed", "Your call is dealt with.")


def call_referee(actor: Player, event_id: str, message: str = "") -> RefereeCall:
    """Calling again while a call is open rings nobody, but a new message replaces the old."""
    with changing(event_id) as event:
        require_not_over(event)
        if (entry := entry_of(actor, event)) is None:
            raise Refusal("not_entered", "Only this event's players can call a referee.")
        message = one_line(message)
        if call := event.calls.filter(player=actor, closed_at=None).first():
            call.message = message or call.message
            call.save(update_fields=["message"])
            return call
        playing = TableMatch.objects.filter(sides__contains=[entry.pk], match__ended_at=None)
        played = playing.select_related("table__round__stage").first()
        if played:
            word = _TABLE_CALLS(table=played.table.title, event=event.name)
        else:
            word = _PLAYER_CALLS(event=event.name)
        tell_staff(event, STAFF_ROLES, CALLED, word)
        return event.calls.create(
            player=actor,
            match_id=played.match_id if played else None,
            message=message,
            created_at=clock.now(),
        )


def cancel_call(actor: Player, event_id: str) -> None:
    with changing(event_id) as event:
        if call := event.calls.filter(player=actor, closed_at=None).first():
            call.referee = None
            _close(event, call)


def take_call(actor: Player, event_id: str, call_id: int) -> None:
    """Tells the player, and the other referees, who is coming."""
    with changing(event_id) as event:
        require_referee(actor, event)
        call = _open_call(event, call_id)
        if call.referee == actor:
            return
        if call.referee:
            raise Refusal("call_taken", f"{call.referee.name} has already taken this call.")
        call.referee = actor
        call.save(update_fields=["referee"])
        _tell(event, call, _TAKEN, _IS_TAKEN())
        audit.record(actor, event, "call-taken", "Took a call from {who}.", who=call.player)


def answer_call(actor: Player, event_id: str, call_id: int, answer: str = "") -> None:
    """Any referee may, so that a call does not hang on one who took it and was called away."""
    with changing(event_id) as event:
        require_referee(actor, event)
        call = _open_call(event, call_id)
        call.referee, call.answer = actor, one_line(answer)
        _close(event, call)
        word = _IS_ANSWERED(answer=call.answer) if call.answer else _IS_CLOSED()
        _tell(event, call, _ANSWERED, word)
        audit.record(actor, event, "call-answered", "Answered {who}'s call.", who=call.player)


def close_calls_at(event: Event, match_id: str, referee: Player) -> None:
    """For a table whose question a result has settled. The caller holds the lock."""
    for call in event.calls.filter(match=match_id, closed_at=None):
        call.referee = referee
        _close(event, call)


def latest_call(player: Player, event: Event) -> RefereeCall | None:
    """The player's open call, or else the last one if it was answered."""
    call = event.calls.filter(player=player).select_related("referee").last()
    return call if call and (call.referee or not call.closed_at) else None


def calls_of(player: Player) -> list[Any]:
    """For the export of an account."""
    return list(player.referee_calls.values("event", "created_at", "message", "answer"))


def _open_call(event: Event, call_id: int) -> RefereeCall:
    call = event.calls.filter(pk=call_id).first()
    if call is None or call.closed_at:
        by = f"{call.referee.name} has answered it" if call and call.referee else "it was cancelled"
        raise Refusal("call_closed", f"This call is no longer open: {by}.")
    return call


def _close(event: Event, call: RefereeCall) -> None:
    call.closed_at = clock.now()
    call.save(update_fields=["referee", "answer", "closed_at"])
    if not event.calls.filter(closed_at=None).exists():
        retract_from_staff(event, CALLED)


def _tell(event: Event, call: RefereeCall, kind: str, word: Message) -> None:
    path = f"{event.get_absolute_url()}call/"
    retract_notices([call.player_id], path=path)
    facts, until = {"event": event.pk, "call": call.pk}, clock.now() + NEWS_LASTS
    send_notices(
        [
            Notice(
                player=call.player,
                kind=kind,
                message=word,
                path=path,
                facts=facts,
                expires_at=until,
            )
        ]
    )
