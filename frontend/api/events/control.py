"""The control room: how the event and its tables stand."""

from typing import Any

from django.db.models import Max
from rest_framework import serializers

from frontend.api.events.access import ForReferees, InEvent
from frontend.api.serializers import Shape
from tournaments.core import clock
from tournaments.events.reads.control_room import ControlRoom
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.tables import running_matches, tables_of


class EventPauseSerializer(Shape):
    reason = serializers.CharField(allow_blank=True)
    started_at = serializers.DateTimeField()
    is_automatic = serializers.BooleanField(help_text="Most players have lost their connection.")


class ProgressSerializer(Shape):
    stage = serializers.IntegerField(help_text="The number of the latest that has been reached.")
    round = serializers.IntegerField(allow_null=True, help_text="The latest that has been drawn.")
    running_match_count = serializers.IntegerField()
    break_ends_at = serializers.DateTimeField(allow_null=True)
    is_draw_held = serializers.BooleanField()
    pause = EventPauseSerializer(allow_null=True)


@InEvent.gets(ProgressSerializer)
def show_progress(view: InEvent, event_id: str) -> dict[str, object]:
    """Where the event has got to, and what it waits for."""
    outline = Outline(view.event)
    stage = outline.current
    latest = tables_of(stage).aggregate(round=Max("round__number"))["round"]
    ahead = (at for at in (stage.starts_at, stage.break_ends_at) if at and at > clock.now())
    return {
        "stage": stage.number,
        "round": latest if stage.format.has_rounds else None,
        "running_match_count": running_matches(view.event).count(),
        "break_ends_at": next(ahead, None) if view.event.is_running else None,
        "is_draw_held": held_draw(view.event) is not None,
        "pause": None if view.event.is_over else outline.pause,
    }


class SitterSerializer(Shape):
    entrant = serializers.IntegerField(source="entry")
    name = serializers.CharField()
    remark = serializers.CharField(source="word", allow_blank=True, help_text='Such as "offline".')
    score = serializers.IntegerField(allow_null=True)


class LiveTableSerializer(Shape):
    title = serializers.CharField(source="table.title")
    match = serializers.CharField(source="played.match_id", allow_null=True)
    remark = serializers.CharField(source="status", help_text='Such as "Last lap" or "Reported".')
    progress = serializers.CharField(allow_blank=True, help_text='Such as "9 moves in 40 s".')
    is_live = serializers.BooleanField(help_text="It has not ended. It may not have begun.")
    is_disputed = serializers.BooleanField()
    needs_attention = serializers.BooleanField()
    has_call = serializers.BooleanField()
    awaits_latecomers = serializers.BooleanField()
    pause = EventPauseSerializer(allow_null=True)
    seats = SitterSerializer(source="sitters", many=True)


class NameQuerySerializer(Shape):
    search = serializers.CharField(
        default="", allow_blank=True, help_text="A part of a name. Case and accents do not matter."
    )


@ForReferees.lists(LiveTableSerializer, read_scope="read", query=NameQuerySerializer)
def list_live_tables(view: ForReferees, event_id: str) -> Any:
    """Every match that is on and the rest of the latest round, the most pressing first."""
    search = NameSearch(view.asked()["search"])
    return ControlRoom(Outline(view.event)).rows(search)
