"""The Results tab: every match of an event, by round."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.organize.results.cards import card_of
from tournaments.events.models import Event, Round, ScoreReport, TableMatch
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.record import Record
from tournaments.players.models import Player

PAGE_SIZE = 60


@require_safe
@for_referees
def results(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    record = Record(event)
    search, chosen = NameSearch(request.GET.get("q", "")), request.GET.get("round", "")
    every = record.all_matches()
    rounds = {played.table.round: round_name(record, played.table.round) for played in every}
    found = [
        played
        for played in every
        if chosen in ("", str(played.table.round_id)) and search.finds_at(record, played.table)
    ]
    found.sort(key=lambda played: _order(record, played))
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    reports = {one.table_match_id: one for one in ScoreReport.objects.filter(table_match__in=page)}
    undoable = dict(event.decisions.corrections().in_force().values_list("table_match", "pk"))
    replaced = TableMatch.objects.filter(table__replaced_by__isnull=False)
    replaced = replaced.filter(table__round__stage__event=event).order_by("pk")
    context = {
        "event": event,
        "query": search.typed,
        "chosen": chosen,
        "rounds": [
            (str(one.pk), name) for one, name in rounds.items() if one.stage.format.has_rounds
        ],
        "has_matches": bool(every),
        "page": page,
        "rows": [
            {
                "heading": rounds[played.table.round],
                "card": card_of(
                    played, record.sitters.in_match(played), record.results.get(played.match_id)
                ),
                "report": reports.get(played.pk),
                "correction": undoable.get(played.pk),
            }
            for played in page
        ],
        "replaced": [
            card_of(played, record.sitters.in_match(played), None)
            for played in replaced.select_related("match", "table__round__stage")
        ],
    }
    return render(request, "results/list.html", context)


def round_name(record: Record, round_: Round) -> str:
    return f"Stage {round_.stage.number}: {round_.name}" if len(record.stages) > 1 else round_.name


def _order(record: Record, played: TableMatch) -> tuple[int, ...]:
    """The latest round first, and in it those that still need a result."""
    round_ = played.table.round
    has_result = played.match_id in record.results
    return (-round_.stage.number, -round_.number, has_result, played.table_id, played.number)
