"""Routes under `/events/<event_id>/`."""

from django.urls import URLPattern, URLResolver, include, path

from frontend.pages.organize.buttons import Buttons
from frontend.pages.organize.control import conduct, draws, room
from tournaments.events.actions.control import announcements, calls, pacing, pausing
from tournaments.events.actions.entrants import attendance
from tournaments.events.reads.lineups import Lineup
from tournaments.events.wording import span
from tournaments.language import counted

button = Buttons(back="event-control")


def _extended(result: int, minutes: int, **_: object) -> str:
    return f"{counted(result, '{n} table', '{n} tables')} will wait {span(minutes * 60)} longer."


def _present(result: list[Lineup], **_: object) -> str:
    return f"{result[0].name} will be in the next draw." if result else "Nothing needed changing."


_OF_TABLE = [
    button("pause/", "table-pause", pausing.pause_table, "The table is paused."),
    button(
        "resume/",
        "table-resume",
        pausing.resume_table,
        "The table\N{RIGHT SINGLE QUOTATION MARK}s own pause is over.",
    ),
    button("extend/", "table-extend", pacing.extend_no_show, _extended),
]
_STAFF: list[URLPattern | URLResolver] = [
    path("", room.control_room, name="event-control"),
    button("pause/", "control-pause", pausing.pause_event, "The event is paused."),
    button("resume/", "control-resume", pausing.resume_event, "The event goes on."),
    button("extend/", "control-extend", pacing.extend_no_show, _extended),
    button("end-break/", "control-end-break", pacing.end_break, "The break is over."),
    button("announcements/", "announcement-add", announcements.announce, "Announced."),
    button(
        "announcements/<int:announcement_id>/remove/",
        "announcement-remove",
        announcements.remove_announcement,
        "The announcement is taken down.",
    ),
    button(
        "calls/<int:call_id>/take/",
        "call-take",
        calls.take_call,
        "The player has been told that you are on it.",
    ),
    button(
        "calls/<int:call_id>/answer/", "call-answer", calls.answer_call, "The call is answered."
    ),
    path("matches/<match:match_id>/", include(_OF_TABLE)),
    path("entrants/<int:entry_id>/", conduct.conduct, name="event-conduct"),
    button(
        "entrants/<int:entry_id>/present/", "control-present", attendance.mark_present, _present
    ),
    path("draw/", draws.review, name="event-draw"),
]

urlpatterns = [path("manage/control/", include(_STAFF))]
