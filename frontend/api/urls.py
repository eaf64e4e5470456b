from django.urls import include, path, re_path

import frontend.converters  # noqa: F401
from frontend.api import endings, errors, games, guests, matches, players, ratings, reference

app_name = "api"

match_routes = [
    path("", matches.show_state, name="match"),
    path("join/", matches.join, name="join"),
    path("bots/", matches.fill, name="fill"),
    path("reopen/", matches.reopen, name="reopen"),
    path("host/", matches.show_host, name="host"),
    path("actions/", matches.act, name="act"),
    path("rematch/", matches.Rematch.as_view(), name="rematch"),
    path("rematch/decline/", matches.decline_rematch, name="rematch-decline"),
    path("results/", endings.list_results, name="match-results"),
    path("rating-changes/", endings.list_rating_changes, name="match-rating-changes"),
    path("rating-changes/<int:player_id>/explanation/", endings.explain_rating, name="why-rating"),
    path("review/", endings.show_review, name="review"),
    path("log/", endings.show_log, name="log"),
    path("replay/", endings.show_replay, name="replay"),
]
player_routes = [
    path("", players.show_player, name="player"),
    path("ratings/", players.list_ratings, name="player-ratings"),
    path("rating-changes/", players.list_rating_history, name="player-rating-changes"),
    path("matches/", players.list_matches, name="player-matches"),
    path("rivalries/", players.list_rivalries, name="player-rivalries"),
    path("trophies/", players.list_trophies, name="player-trophies"),
]

urlpatterns = [
    path("schema/", reference.Schema.as_view(), name="schema"),
    path("docs/", reference.page, name="docs"),
    path("guests/", guests.create, name="guests"),
    path("games/", games.list_games, name="games"),
    path("games/<game:game>/", games.show_game, name="game"),
    path("games/<game:game>/practice/", games.open_practice, name="practice"),
    path("matches/", matches.Matches.as_view(), name="matches"),
    path("matches/<match:match_id>/", include(match_routes)),
    path("players/", players.Players.as_view(), name="players"),
    path("players/<int:player_id>/", include(player_routes)),
    path("leaderboards/", ratings.list_pools, name="leaderboards"),
    path("leaderboards/overall/", ratings.OverallLeaders.as_view(), name="leaderboard-overall"),
    path("leaderboards/<game:game>/", ratings.Leaders.as_view(), name="leaderboard"),
    path("", include("frontend.api.fair_play.urls")),
    path("", include("frontend.api.accounts.urls")),
    path("", include("frontend.api.events.urls")),
    path("", include("frontend.api.organizations.urls")),
    path("", include("frontend.api.ranked.urls")),
    re_path("", errors.not_found),
]
