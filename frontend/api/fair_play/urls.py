from django.urls import URLPattern, URLResolver, include, path

from frontend.api.fair_play import cases, players, publications, reporting

player_routes = [
    path("warn/", players.warn, name="moderation-warn"),
    path("suspend/", players.suspend, name="moderation-suspend"),
    path("ban/", players.ban, name="moderation-ban"),
    path("unban/", players.unban, name="moderation-unban"),
    path("names/", players.list_names, name="moderation-names"),
    path("rename/", players.rename, name="moderation-rename"),
    path("unrename/", players.unrename, name="moderation-unrename"),
    path("matches/", players.list_matches, name="moderation-matches"),
    path("void/", players.void, name="moderation-void"),
    path("unvoid/", players.unvoid, name="moderation-unvoid"),
]
publication_routes = [
    path("hide/", publications.hide, name="moderation-hide"),
    path("cancel/", publications.cancel, name="moderation-cancel"),
    path("restore/", publications.restore, name="moderation-restore"),
    path("words/", publications.list_words, name="moderation-words"),
    path("erase/", publications.erase, name="moderation-erase"),
]
moderation_routes: list[URLPattern | URLResolver] = [
    path("reports/", cases.list_reports, name="moderation-reports"),
    path("reports/<int:report_id>/", cases.show_report, name="moderation-report"),
    path("reports/<int:report_id>/dismiss/", cases.dismiss, name="moderation-dismiss"),
    path("reports/<int:report_id>/uphold/", cases.uphold, name="moderation-uphold"),
    path("bans/", players.list_bans, name="moderation-bans"),
    path("takedowns/", publications.list_takedowns, name="moderation-takedowns"),
    path("decisions/", cases.list_decisions, name="moderation-decisions"),
    path(
        "matches/<match:match_id>/reaction-times/",
        cases.list_reaction_times,
        name="moderation-reaction-times",
    ),
    path("players/<int:player_id>/", include(player_routes)),
    path("<publication:kind>/<slug:public_key>/", include(publication_routes)),
]

urlpatterns = [
    path("matches/<match:match_id>/reports/", reporting.OwnReports.as_view(), name="match-reports"),
    path("reports/players/<int:player_id>/", reporting.report_player, name="report-player"),
    path(
        "reports/<publication:kind>/<slug:public_key>/",
        reporting.ReportPublication.as_view(),
        name="report-publication",
    ),
    path("me/record/", reporting.list_own_record, name="my-record"),
    path("moderation/", include(moderation_routes)),
]
