"""Routes under `/events/<event_id>/`."""

from django.urls import path

from frontend.pages.sharing import downloads, screens, share

urlpatterns = [
    path("manage/share/", share.share, name="event-share"),
    path("export/<str:file>", downloads.export, name="event-export"),
    path("projector/", screens.projector, name="event-projector"),
    path("embed/", screens.embed, name="event-embed"),
]
