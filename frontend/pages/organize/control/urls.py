"""Routes under `/events/<event_id>/`."""

from django.urls import include, path

from frontend.pages.organize.control import buttons, conduct, draws, players, room

_STAFF = [
    path("", room.control_room, name="event-control"),
    path("pause/", buttons.pause_event, name="control-pause"),
    path("resume/", buttons.resume_event, name="control-resume"),
    path("extend/", buttons.extend_no_show, name="control-extend"),
    path("end-break/", buttons.end_break, name="control-end-break"),
    path("announcements/", buttons.announce, name="announcement-add"),
    path(
        "announcements/<int:announcement_id>/remove/",
        buttons.remove_announcement,
        name="announcement-remove",
    ),
    path("calls/<int:call_id>/take/", buttons.take_call, name="call-take"),
    path("calls/<int:call_id>/answer/", buttons.answer_call, name="call-answer"),
    path("matches/<match:match_id>/pause/", buttons.pause_table, name="table-pause"),
    path("matches/<match:match_id>/resume/", buttons.resume_table, name="table-resume"),
    path("matches/<match:match_id>/extend/", buttons.extend_no_show, name="table-extend"),
    path("entrants/<int:entry_id>/", conduct.conduct, name="event-conduct"),
    path("entrants/<int:entry_id>/present/", buttons.mark_present, name="control-present"),
    path("draw/", draws.review, name="event-draw"),
]

urlpatterns = [
    path("manage/control/", include(_STAFF)),
    path("call/", players.call, name="event-call"),
    path("matches/<match:match_id>/why-paused/", players.why_paused, name="table-why-paused"),
]
