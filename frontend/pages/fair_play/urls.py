from django.urls import path

from frontend.pages.fair_play import moderation, reporting

urlpatterns = [
    path("matches/<match:match_id>/report/", reporting.report, name="match-report"),
    path("moderation/", moderation.queue, name="moderation"),
    path("moderation/log/", moderation.log, name="moderation-log"),
    path("moderation/reports/<int:report_id>/", moderation.report, name="moderation-report"),
    path("moderation/players/<int:player_id>/", moderation.player, name="moderation-player"),
    path("moderation/matches/<match:match_id>/", moderation.replay, name="moderation-replay"),
]
