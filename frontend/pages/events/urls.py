from django.urls import URLPattern, URLResolver, include, path

from frontend.pages.events import (
    explanations,
    invitations,
    own_bots,
    public,
    referee_calls,
    reporting,
    screens,
)
from frontend.pages.organize import share
from frontend.pages.organize.setup import creating
from tournaments.events.actions.entrants import entering

event_pages: list[URLPattern | URLResolver] = [
    path("", public.event_page, name="event"),
    path("stages/<int:number>/tables/<slug:key>/", explanations.why_table, name="event-table"),
    path("stages/<int:number>/entrants/<int:entry_id>/", explanations.why_rank, name="event-rank"),
    path("join/", public.join, name="event-join"),
    path("invitations/<int:player_id>/accept/", invitations.accept, name="event-invitation-accept"),
    path(
        "invitations/<int:player_id>/decline/", invitations.decline, name="event-invitation-decline"
    ),
    path("withdraw/", public.withdraw, name="event-withdraw"),
    path("return/", public.entrant_button(entering.return_to_event), name="event-return"),
    path("check-in/", public.entrant_button(entering.check_in), name="event-check-in"),
    path("pause/", public.entrant_button(entering.pause_entry), name="event-pause"),
    path("own-bots/<int:bot_id>/", own_bots.act, name="event-own-bot"),
    path("matches/<slug:match_id>/", reporting.report, name="result-report"),
    path("matches/<slug:match_id>/confirm/", reporting.confirm, name="result-confirm"),
    path("matches/<slug:match_id>/dispute/", reporting.dispute, name="result-dispute"),
    path("call/", referee_calls.call, name="event-call"),
    path("matches/<match:match_id>/why-paused/", referee_calls.why_paused, name="table-why-paused"),
    path("calendar.ics", public.calendar, name="event-calendar"),
    path("export/<str:file>", public.export, name="event-export"),
    path("projector/", screens.projector, name="event-projector"),
    path("embed/", screens.embed, name="event-embed"),
    path("", include("frontend.pages.organize.setup.urls")),
    path("", include("frontend.pages.organize.entrants.urls")),
    path("", include("frontend.pages.organize.imports.urls")),
    path("", include("frontend.pages.organize.control.urls")),
    path("", include("frontend.pages.organize.decisions.urls")),
    path("", include("frontend.pages.organize.results.urls")),
    path("manage/share/", share.share, name="event-share"),
]

urlpatterns = [
    path("", public.index, name="events"),
    path("new/", creating.choose_game, name="event-choose-game"),
    path("new/<game:game>/", creating.create, name="event-create"),
    path("<slug:event_id>/", include(event_pages)),
]
