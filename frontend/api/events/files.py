"""The files that an event's page offers."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from frontend import downloads
from frontend.api.events.access import InEvent
from frontend.api.files import Download, gives_file
from frontend.calendars import event_calendar


class Export(Download, InEvent):
    @gives_file(*(kind for kind, _ in downloads.EXPORTS.values()))
    @extend_schema(
        parameters=[OpenApiParameter("file", location="path", enum=list(downloads.EXPORTS))]
    )
    def get(self, request: Request, event_id: str, file: str) -> HttpResponse:
        """The standings and the results, as a spreadsheet or as one JSON document."""
        return downloads.download(request, self.event, file)


class Calendar(Download, InEvent):
    @gives_file("text/calendar")
    def get(self, request: Request, event_id: str) -> HttpResponse:
        """The event, or each of its rounds if they are hours apart, for a calendar."""
        return event_calendar.download(self.event)
