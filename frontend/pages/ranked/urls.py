from django.urls import include, path

from frontend.pages.ranked import leaderboards, players, seasons
from frontend.pages.ranked.circuits import managing, public
from frontend.pages.ranked.queue import buttons, dock, hub

circuit_pages = [
    path("", public.circuit_page, name="circuit"),
    path("edit/", managing.edit, name="circuit-edit"),
    path("close/", managing.close, name="circuit-close"),
    path("reopen/", managing.reopen, name="circuit-reopen"),
    path("add/", managing.add_event, name="circuit-add-event"),
    path("remove/", managing.remove_event, name="circuit-remove-event"),
]

urlpatterns = [
    path("ranked/", hub.hub, name="ranked"),
    path("ranked/join/", buttons.join, name="queue-join"),
    path("ranked/leave/", buttons.leave, name="queue-leave"),
    path("ranked/again/<match:match_id>/", buttons.again, name="queue-again"),
    path("ranked/invitations/<int:player_id>/", buttons.answer, name="queue-invitation"),
    path("ranked/status/", dock.status, name="queue-status"),
    path("ranked/confirm/<int:check_id>/", buttons.confirm, name="queue-confirm"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/<int:number>/", seasons.table, name="season"),
    path("seasons/<int:number>/<game:game>/", seasons.table, name="season-table"),
    path("seasons/<int:number>/<game:game>/<slug:variant>/", seasons.table, name="season-table"),
    path("organizations/<slug:slug>/circuits/new/", managing.create, name="circuit-create"),
    path("circuits/<slug:circuit_id>/", include(circuit_pages)),
    path("", include("frontend.pages.ranked.ladders.urls")),
    path("leaderboards/", leaderboards.overview, name="leaderboards"),
    path("leaderboards/overall/", leaderboards.overall, name="leaderboard-overall"),
    path("leaderboards/<game:game>/", leaderboards.leaderboard, name="leaderboard"),
    path("leaderboards/<game:game>/<slug:variant>/", leaderboards.leaderboard, name="leaderboard"),
    path("players/<int:player_id>/", players.profile, name="player"),
]
