from django.urls import URLPattern, URLResolver, include, path

from frontend.api.ranked import challenges, circuits, ladder_invitations, ladders, queues, seasons

queue_routes = [
    path("", queues.Queues.as_view(), name="queues"),
    path("hours/", queues.Hours.as_view(), name="queue-hours"),
    path("status/", queues.Status.as_view(), name="queue-status"),
    path("join/", queues.Join.as_view(), name="queue-join"),
    path("again/", queues.Again.as_view(), name="queue-again"),
    path("leave/", queues.Leave.as_view(), name="queue-leave"),
    path("confirm/", queues.Confirm.as_view(), name="queue-confirm"),
    path("invitations/<int:player_id>/accept/", queues.Accept.as_view(), name="queue-accept"),
    path("invitations/<int:player_id>/decline/", queues.Decline.as_view(), name="queue-decline"),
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
    path("close/", ladders.Close.as_view(), name="ladder-close"),
    path("join/", ladders.Join.as_view(), name="ladder-join"),
    path("decline/", ladder_invitations.Decline.as_view(), name="ladder-decline"),
    path("invitations/", ladder_invitations.Sent.as_view(), name="ladder-invitations"),
    path(
        "invitations/<int:player_id>/",
        ladder_invitations.OneSent.as_view(),
        name="ladder-invitation",
    ),
    path("leave/", ladders.Leave.as_view(), name="ladder-leave"),
    path("vacation/", ladders.Vacation.as_view(), name="ladder-vacation"),
    path("rungs/", ladders.Rungs.as_view(), name="rungs"),
    path("rungs/<int:player_id>/move/", ladders.MovePlayer.as_view(), name="rung-move"),
    path("rungs/<int:player_id>/remove/", ladders.RemovePlayer.as_view(), name="rung-remove"),
    path("moves/", ladders.Moves.as_view(), name="ladder-moves"),
    path("challenges/", challenges.Challenges.as_view(), name="challenges"),
    path("challenges/<int:challenge_id>/", include(challenge_routes)),
]
circuit_routes = [
    path("", circuits.OneCircuit.as_view(), name="circuit"),
    path("close/", circuits.Close.as_view(), name="circuit-close"),
    path("reopen/", circuits.Reopen.as_view(), name="circuit-reopen"),
    path("standings/", circuits.Table.as_view(), name="circuit-standings"),
    path("events/", circuits.Events.as_view(), name="circuit-events"),
    path("add-event/", circuits.AddEvent.as_view(), name="circuit-add-event"),
    path("remove-event/", circuits.RemoveEvent.as_view(), name="circuit-remove-event"),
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
