from django.urls import URLPattern, URLResolver, include, path

from frontend.api.ranked import challenges, circuits, ladders, queues, seasons

queue_routes = [
    path("", queues.list_queues, name="queues"),
    path("hours/", queues.list_hours, name="queue-hours"),
    path("status/", queues.show_status, name="queue-status"),
    path("join/", queues.join, name="queue-join"),
    path("again/", queues.again, name="queue-again"),
    path("leave/", queues.leave, name="queue-leave"),
    path("confirm/", queues.confirm, name="queue-confirm"),
    path("invitations/<int:player_id>/accept/", queues.accept, name="queue-accept"),
    path("invitations/<int:player_id>/decline/", queues.decline, name="queue-decline"),
]
challenge_routes = [
    path("", challenges.show_challenge, name="challenge"),
    path("calendar.ics", challenges.Calendar.as_view(), name="challenge-calendar"),
    path("offer/", challenges.offer_times, name="challenge-offer"),
    path("accept/", challenges.accept, name="challenge-accept"),
    path("concede/", challenges.concede, name="challenge-concede"),
    path("settle/", challenges.settle, name="challenge-settle"),
]
ladder_routes: list[URLPattern | URLResolver] = [
    path("", ladders.OneLadder.as_view(), name="ladder"),
    path("close/", ladders.close, name="ladder-close"),
    path("join/", ladders.join, name="ladder-join"),
    path("decline/", ladders.decline, name="ladder-decline"),
    path("invitations/", ladders.list_invitations, name="ladder-invitations"),
    path("invitations/<int:player_id>/", ladders.withdraw_invitation, name="ladder-invitation"),
    path("leave/", ladders.leave, name="ladder-leave"),
    path("vacation/", ladders.Vacation.as_view(), name="ladder-vacation"),
    path("rungs/", ladders.Rungs.as_view(), name="rungs"),
    path("rungs/<int:player_id>/move/", ladders.move_player, name="rung-move"),
    path("rungs/<int:player_id>/remove/", ladders.remove_player, name="rung-remove"),
    path("moves/", ladders.list_moves, name="ladder-moves"),
    path("challenges/", challenges.Challenges.as_view(), name="challenges"),
    path("challenges/<int:challenge_id>/", include(challenge_routes)),
]
circuit_routes = [
    path("", circuits.OneCircuit.as_view(), name="circuit"),
    path("close/", circuits.close, name="circuit-close"),
    path("reopen/", circuits.reopen, name="circuit-reopen"),
    path("standings/", circuits.Standings.as_view(), name="circuit-standings"),
    path("events/", circuits.list_events, name="circuit-events"),
    path("add-event/", circuits.add_event, name="circuit-add-event"),
    path("remove-event/", circuits.remove_event, name="circuit-remove-event"),
]

urlpatterns = [
    path("queues/", include(queue_routes)),
    path("seasons/", seasons.Seasons.as_view(), name="seasons"),
    path("seasons/<int:number>/", seasons.show_season, name="season"),
    path(
        "seasons/<int:number>/standings/<game:game>/", seasons.list_table, name="season-standings"
    ),
    path("players/<int:player_id>/seasons/", seasons.list_standings, name="player-seasons"),
    path("me/ladder-invitations/", ladders.list_own_invitations, name="my-ladder-invitations"),
    path("ladders/", ladders.Ladders.as_view(), name="ladders"),
    path("ladders/<slug:ladder_id>/", include(ladder_routes)),
    path("organizations/<slug:slug>/circuits/", circuits.Circuits.as_view(), name="circuits"),
    path("circuits/<slug:circuit_id>/", include(circuit_routes)),
]
