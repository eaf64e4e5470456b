from django.urls import URLPattern, URLResolver, include, path

from frontend.api.ranked import challenges, circuits, ladder_invitations, ladders, queues, seasons

queue_routes = [
    path("", queues.Queues.as_view(), name="queues"),
    path("hours/", queues.Hours.as_view(), name="queue-hours"),
    path("status/", queues.Status.as_view(), name="queue-status"),
    path("join/", queues.join, name="queue-join"),
    path("again/", queues.again, name="queue-again"),
    path("leave/", queues.leave, name="queue-leave"),
    path("confirm/", queues.confirm, name="queue-confirm"),
    path("invitations/<int:player_id>/accept/", queues.accept, name="queue-accept"),
    path("invitations/<int:player_id>/decline/", queues.decline, name="queue-decline"),
]
challenge_routes = [
    path("", challenges.OneChallenge.as_view(), name="challenge"),
    path("calendar.ics", challenges.Calendar.as_view(), name="challenge-calendar"),
    path("offer/", challenges.OfferTimes.as_view(), name="challenge-offer"),
    path("accept/", challenges.Accept.as_view(), name="challenge-accept"),
    path("concede/", challenges.Concede.as_view(), name="challenge-concede"),
    path("settle/", challenges.Settle.as_view(), name="challenge-settle"),
]
ladder_routes: list[URLPattern | URLResolver] = [
    path("", ladders.OneLadder.as_view(), name="ladder"),
    path("close/", ladders.close, name="ladder-close"),
    path("join/", ladders.join, name="ladder-join"),
    path("decline/", ladder_invitations.decline, name="ladder-decline"),
    path("invitations/", ladder_invitations.Sent.as_view(), name="ladder-invitations"),
    path(
        "invitations/<int:player_id>/",
        ladder_invitations.withdraw,
        name="ladder-invitation",
    ),
    path("leave/", ladders.leave, name="ladder-leave"),
    path("vacation/", ladders.Vacation.as_view(), name="ladder-vacation"),
    path("rungs/", ladders.Rungs.as_view(), name="rungs"),
    path("rungs/<int:player_id>/move/", ladders.move_player, name="rung-move"),
    path("rungs/<int:player_id>/remove/", ladders.remove_player, name="rung-remove"),
    path("moves/", ladders.Moves.as_view(), name="ladder-moves"),
    path("challenges/", challenges.Challenges.as_view(), name="challenges"),
    path("challenges/<int:challenge_id>/", include(challenge_routes)),
]
circuit_routes = [
    path("", circuits.OneCircuit.as_view(), name="circuit"),
    path("close/", circuits.close, name="circuit-close"),
    path("reopen/", circuits.reopen, name="circuit-reopen"),
    path("standings/", circuits.Table.as_view(), name="circuit-standings"),
    path("events/", circuits.Events.as_view(), name="circuit-events"),
    path("add-event/", circuits.add_event, name="circuit-add-event"),
    path("remove-event/", circuits.remove_event, name="circuit-remove-event"),
]

urlpatterns = [
    path("queues/", include(queue_routes)),
    path("seasons/", seasons.Seasons.as_view(), name="seasons"),
    path("seasons/<int:number>/", seasons.OneSeason.as_view(), name="season"),
    path(
        "seasons/<int:number>/standings/<game:game>/",
        seasons.Table.as_view(),
        name="season-standings",
    ),
    path("players/<int:player_id>/seasons/", seasons.Standings.as_view(), name="player-seasons"),
    path(
        "me/ladder-invitations/",
        ladder_invitations.Received.as_view(),
        name="my-ladder-invitations",
    ),
    path("ladders/", ladders.Ladders.as_view(), name="ladders"),
    path("ladders/<slug:ladder_id>/", include(ladder_routes)),
    path("organizations/<slug:slug>/circuits/", circuits.Circuits.as_view(), name="circuits"),
    path("circuits/<slug:circuit_id>/", include(circuit_routes)),
]
