from django.urls import path

from frontend.pages.fair_play import cases, moderation, record, reporting

urlpatterns = [
    path("matches/<match:match_id>/report/", reporting.report, name="match-report"),
    path("report/players/<int:player_id>/", reporting.report_player, name="report-player"),
    path(
        "report/<publication:kind>/<slug:public_key>/",
        reporting.report_publication,
        name="report-publication",
    ),
    path("accounts/record/", record.record, name="account-record"),
    path("moderation/", moderation.queue, name="moderation"),
    path("moderation/bans/", moderation.banned, name="moderation-bans"),
    path("moderation/takedowns/", moderation.taken_down, name="moderation-takedowns"),
    path("moderation/log/", moderation.log, name="moderation-log"),
    path("moderation/reports/<int:report_id>/", cases.report, name="moderation-report"),
    path("moderation/players/<int:player_id>/", cases.player, name="moderation-player"),
    path("moderation/matches/<match:match_id>/", moderation.replay, name="moderation-replay"),
    path(
        "moderation/<publication:kind>/<slug:public_key>/",
        cases.publication,
        name="moderation-publication",
    ),
]
