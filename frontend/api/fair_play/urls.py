from django.urls import URLPattern, URLResolver, include, path

from frontend.api.fair_play import cases, players, publications, reporting

player_routes = [
    path("warn/", players.warn, name="moderation-warn"),
    path("suspend/", players.Suspend.as_view(), name="moderation-suspend"),
    path("ban/", players.Ban.as_view(), name="moderation-ban"),
    path("unban/", players.unban, name="moderation-unban"),
    path("names/", players.Names.as_view(), name="moderation-names"),
    path("rename/", players.Rename.as_view(), name="moderation-rename"),
    path("unrename/", players.unrename, name="moderation-unrename"),
    path("matches/", players.Matches.as_view(), name="moderation-matches"),
    path("void/", players.void, name="moderation-void"),
    path("unvoid/", players.unvoid, name="moderation-unvoid"),
]
publication_routes = [
    path("hide/", publications.hide, name="moderation-hide"),
    path("cancel/", publications.cancel, name="moderation-cancel"),
    path("restore/", publications.restore, name="moderation-restore"),
    path("words/", publications.Words.as_view(), name="moderation-words"),
    path("erase/", publications.erase, name="moderation-erase"),
]
moderation_routes: list[URLPattern | URLResolver] = [
    path("reports/", cases.Reports.as_view(), name="moderation-reports"),
    path("reports/<int:report_id>/", cases.OneReport.as_view(), name="moderation-report"),
    path("reports/<int:report_id>/dismiss/", cases.dismiss, name="moderation-dismiss"),
    path("reports/<int:report_id>/uphold/", cases.uphold, name="moderation-uphold"),
    path("bans/", players.Bans.as_view(), name="moderation-bans"),
    path("takedowns/", publications.Takedowns.as_view(), name="moderation-takedowns"),
    path("decisions/", cases.Decisions.as_view(), name="moderation-decisions"),
    path(
        "matches/<match:match_id>/reaction-times/",
        cases.ReactionTimes.as_view(),
        name="moderation-reaction-times",
    ),
    path("players/<int:player_id>/", include(player_routes)),
    path("<publication:kind>/<slug:public_key>/", include(publication_routes)),
]

urlpatterns = [
    path("matches/<match:match_id>/reports/", reporting.OwnReports.as_view(), name="match-reports"),
    path(
        "reports/players/<int:player_id>/", reporting.ReportPlayer.as_view(), name="report-player"
    ),
    path(
        "reports/<publication:kind>/<slug:public_key>/",
        reporting.ReportPublication.as_view(),
        name="report-publication",
    ),
    path("me/record/", reporting.OwnRecord.as_view(), name="my-record"),
    path("moderation/", include(moderation_routes)),
]
