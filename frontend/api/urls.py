from django.urls import include, path, re_path

import frontend.converters  # noqa: F401
from frontend.api import (
    endings,
    errors,
    games,
    guests,
    matches,
    players,
    ratings,
    reference,
    reviews,
)

app_name = "api"

match_routes = [
    path("", matches.State.as_view(), name="match"),
    path("join/", matches.Join.as_view(), name="join"),
    path("bots/", matches.Fill.as_view(), name="fill"),
    path("reopen/", matches.Reopen.as_view(), name="reopen"),
    path("host/", matches.Host.as_view(), name="host"),
    path("actions/", matches.Act.as_view(), name="act"),
    path("rematch/", matches.Rematch.as_view(), name="rematch"),
    path("rematch/decline/", matches.DeclineRematch.as_view(), name="rematch-decline"),
    path("results/", endings.Results.as_view(), name="match-results"),
    path("rating-changes/", endings.RatingChanges.as_view(), name="match-rating-changes"),
    path(
        "rating-changes/<int:player_id>/explanation/",
        reviews.WhyRating.as_view(),
        name="why-rating",
    ),
    path("review/", reviews.Review.as_view(), name="review"),
    path("log/", endings.Log.as_view(), name="log"),
    path("replay/", endings.Replay.as_view(), name="replay"),
]
player_routes = [
    path("", players.OnePlayer.as_view(), name="player"),
    path("ratings/", players.Ratings.as_view(), name="player-ratings"),
    path("rating-changes/", players.RatingHistory.as_view(), name="player-rating-changes"),
    path("matches/", players.Matches.as_view(), name="player-matches"),
    path("rivalries/", players.Rivalries.as_view(), name="player-rivalries"),
    path("trophies/", players.Trophies.as_view(), name="player-trophies"),
]

urlpatterns = [
    path("schema/", reference.Schema.as_view(), name="schema"),
    path("docs/", reference.page, name="docs"),
    path("guests/", guests.Guests.as_view(), name="guests"),
    path("games/", games.Games.as_view(), name="games"),
    path("games/<game:game>/", games.OneGame.as_view(), name="game"),
    path("games/<game:game>/practice/", games.Practice.as_view(), name="practice"),
    path("matches/", matches.Matches.as_view(), name="matches"),
    path("matches/<match:match_id>/", include(match_routes)),
    path("players/", players.Players.as_view(), name="players"),
    path("players/<int:player_id>/", include(player_routes)),
    path("leaderboards/", ratings.Pools.as_view(), name="leaderboards"),
    path("leaderboards/overall/", ratings.OverallLeaders.as_view(), name="leaderboard-overall"),
    path("leaderboards/<game:game>/", ratings.Leaders.as_view(), name="leaderboard"),
    path("", include("frontend.api.fair_play.urls")),
    path("", include("frontend.api.accounts.urls")),
    path("", include("frontend.api.events.urls")),
    path("", include("frontend.api.organizations.urls")),
    path("", include("frontend.api.ranked.urls")),
    re_path("", errors.not_found),
]
