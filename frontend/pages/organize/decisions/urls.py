"""Routes under `/events/<event_id>/`."""

from django.urls import path

from frontend.pages.organize.decisions import views

urlpatterns = [
    path("manage/log/undo/<int:decision_id>/", views.undo, name="decision-undo"),
    path("manage/control/length/", views.length, name="event-length"),
]
