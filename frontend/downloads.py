"""An event's standings and results as files, for whoever may see the event."""

from collections.abc import Callable

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from frontend.costly import postponed
from tournaments.events.models import Event
from tournaments.events.reads.cache import cached, version_of
from tournaments.events.reads.export.document import Document, document_of
from tournaments.events.reads.export.sheets import results_sheet, standings_sheet
from tournaments.events.reads.export.spreadsheets import as_csv, as_xlsx

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _workbook(document: Document) -> bytes:
    return as_xlsx({"Standings": standings_sheet(document), "Results": results_sheet(document)})


EXPORTS: dict[str, tuple[str, Callable[[Document], bytes]]] = {
    "standings.csv": (CSV, lambda document: as_csv(standings_sheet(document))),
    "results.csv": (CSV, lambda document: as_csv(results_sheet(document))),
    "results.xlsx": (XLSX, _workbook),
    "results.json": ("application/json", msgspec.json.encode),
}
"""Each file's content type, and what writes it."""


def download(request: HttpRequest, event: Event, file: str) -> HttpResponse:
    if file not in EXPORTS:
        raise Http404
    content_type, write = EXPORTS[file]
    name = f"{slugify(event.name, allow_unicode=True) or 'event'}-{file}"
    return postponed(request, event) or HttpResponse(
        cached(version_of(event), file, lambda: write(document_of(Event.objects.get(pk=event.pk)))),
        content_type=content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
