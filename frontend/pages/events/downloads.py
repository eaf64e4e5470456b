"""An event's standings and results as files, for whoever may see the event."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.snapshots import Snapshot, kept, snapshot_of
from tournaments.events.models import Event
from tournaments.events.reads.export.document import Document, document_of
from tournaments.events.reads.export.sheets import results_sheet, standings_sheet
from tournaments.events.reads.export.spreadsheets import as_csv, as_xlsx

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True, slots=True)
class Export:
    content_type: str
    write: Callable[[Document], bytes]


def _workbook(document: Document) -> bytes:
    return as_xlsx({"Standings": standings_sheet(document), "Results": results_sheet(document)})


EXPORTS = {
    "standings.csv": Export(CSV, lambda document: as_csv(standings_sheet(document))),
    "results.csv": Export(CSV, lambda document: as_csv(results_sheet(document))),
    "results.xlsx": Export(XLSX, _workbook),
    "results.json": Export("application/json", msgspec.json.encode),
}


@require_safe
@never_cache
def export(request: HttpRequest, event_id: str, file: str) -> HttpResponse:
    return download(find_event(request, event_id), file)


def download(event: Event, file: str) -> HttpResponse:
    if file not in EXPORTS:
        raise Http404
    name = f"{slugify(event.name, allow_unicode=True) or 'event'}-{file}"
    return HttpResponse(
        _written(snapshot_of(event.pk), file),
        content_type=EXPORTS[file].content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@kept
def _written(snapshot: Snapshot, file: str) -> bytes:
    return EXPORTS[file].write(document_of(snapshot))
