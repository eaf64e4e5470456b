"""Routes under `/events/<event_id>/`."""

from django.urls import path

from frontend.pages.organize.results import correcting, listing, log, sheet

urlpatterns = [
    path("manage/results/", listing.results, name="event-results"),
    path("manage/results/sheet/", sheet.round_sheet, name="event-sheet"),
    path("manage/results/<slug:match_id>/", correcting.edit, name="result-edit"),
    path("manage/results/<slug:match_id>/restart/", correcting.restart, name="result-restart"),
    path("manage/log/", log.staff_log, name="event-audit"),
    path("log/", log.public_log, name="event-log"),
]
