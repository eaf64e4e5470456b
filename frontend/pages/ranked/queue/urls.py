from django.urls import path

from frontend.pages.ranked.queue import buttons, dock, hub

urlpatterns = [
    path("ranked/", hub.hub, name="ranked"),
    path("ranked/join/", hub.join, name="queue-join"),
    path("ranked/leave/", buttons.leave, name="queue-leave"),
    path("ranked/again/<match:match_id>/", buttons.again, name="queue-again"),
    path("ranked/invitations/<int:player_id>/", buttons.answer, name="queue-invitation"),
    path("ranked/status/", dock.status, name="queue-status"),
    path("ranked/confirm/<int:check_id>/", dock.confirm, name="queue-confirm"),
]
