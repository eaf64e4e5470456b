"""The Results tab: every match of an event, by round."""

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.organize.results.cards import ResultCard, card_of
from frontend.pages.paging import page_of
from tournaments.events.models import Event, Round, ScoreReport, Table, TableMatch
from tournaments.events.reads.lineups import read_lineups
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.sitters import Sitters
from tournaments.matches.models import Result
from tournaments.players.models import Player

PAGE_SIZE = 60


@require_safe
@for_referees
def results(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    search, chosen = NameSearch(request.GET.get("q", "")), request.GET.get("round", "")
    of_event = Table.objects.filter(round__stage__event=event)
    tables = of_event.filter(replaced_by=None)
    opened = Exists(tables.filter(round=OuterRef("pk")).exclude(matches=None))
    drawn = Round.objects.filter(opened, stage__event=event).select_related("stage")
    stages = list(event.stages.all())
    has_stages = len(stages) > 1
    rounds = drawn.filter(stage__in=[one for one in stages if one.format.has_rounds]).order_by("pk")
    if chosen:
        tables = (
            tables.filter(round=int(chosen))
            if chosen.isdecimal() and len(chosen) < 19
            else tables.none()
        )
    found = TableMatch.objects.filter(table__in=search.among_tables(event, tables))
    # The latest round first, and in it those that still need a result.
    latest = ("-table__round__stage__number", "-table__round__number")
    found = found.alias(is_over=Q(match__revision__gt=0)).order_by(
        *latest, "is_over", "table", "number"
    )
    page = page_of(request, found.values_list("pk", flat=True), PAGE_SIZE)
    cards = _cards(event, list(page))
    reported = ScoreReport.objects.filter(table_match__in=list(page))
    reports = {one.table_match_id: one for one in reported}
    corrections = event.decisions.corrections().in_force().filter(table_match__in=list(page))
    undoable = dict(corrections.values_list("table_match", "pk"))
    replaced = TableMatch.objects.filter(table__in=of_event.exclude(replaced_by=None))
    latest_replaced = replaced.order_by("-pk").values_list("pk", flat=True)[:PAGE_SIZE]
    context = {
        "event": event,
        "query": search.typed,
        "chosen": chosen,
        "rounds": [(str(one.pk), round_name(one, has_stages)) for one in rounds],
        "has_matches": bool(cards) or drawn.exists(),
        "page": page,
        "rows": [
            {
                "heading": round_name(card.played.table.round, has_stages),
                "card": card,
                "report": reports.get(card.played.pk),
                "correction": undoable.get(card.played.pk),
            }
            for card in cards
        ],
        "replaced": _cards(event, list(latest_replaced)[::-1]),
    }
    return render(request, "results/list.html", context)


def round_name(round_: Round, has_stages: bool) -> str:
    return f"Stage {round_.stage.number}: {round_.name}" if has_stages else round_.name


def _cards(event: Event, ids: list[int]) -> list[ResultCard]:
    """One of a table that was set aside shows no result."""
    opened = TableMatch.objects.select_related("match", "table__round__stage").in_bulk(ids)
    counting = [one.match_id for one in opened.values() if not one.table.replaced_by_id]
    results = {one.match_id: one for one in Result.objects.current().filter(match__in=counting)}
    roster = read_lineups(event, {entry for one in opened.values() for entry in one.sides})
    sitters = Sitters(event, roster, [one.match_id for one in opened.values()])
    in_order = (opened[one] for one in ids)
    return [card_of(one, sitters.in_match(one), results.get(one.match_id)) for one in in_order]
