"""Routes under `/events/<event_id>/`."""

from django.urls import path

from frontend.pages.organize.setup import actions, creating, overview, rehearsal

urlpatterns = [
    path("manage/", overview.overview, name="event-manage"),
    path("manage/rehearsal/", rehearsal.rehearsal, name="event-rehearsal"),
    path("edit/", creating.edit, name="event-edit"),
    path("publish/", actions.publish, name="event-publish"),
    path("clone/", actions.clone, name="event-clone"),
    path("delete/", actions.delete, name="event-delete"),
    path("start/", actions.start, name="event-start"),
    path("stop-repeating/", actions.stop_repeating, name="event-stop-repeating"),
    path("cancel/", actions.cancel, name="event-cancel"),
]
