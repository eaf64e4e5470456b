from django.urls import include, path

import frontend.converters  # noqa: F401
from frontend import health
from frontend.indexing import robots
from frontend.pages.accounts import mail_choice
from frontend.pages.events import claiming, joining
from frontend.pages.play import lobby, matches, replays

game_pages = [
    path("", lobby.rules, name="rules"),
    path("play/", lobby.play_bot, name="play-bot"),
    path("practice/", lobby.practise, name="practice"),
    path("new/", lobby.new_table, name="new-table"),
]
match_pages = [
    path("", matches.table, name="match"),
    path("result/", matches.result, name="match-result"),
    path("join/", matches.join, name="match-join"),
    path("bots/", matches.fill, name="match-fill"),
    path("reopen/", matches.reopen, name="match-reopen"),
    path("rematch/", matches.rematch, name="match-rematch"),
    path("rematch/decline/", matches.decline_rematch, name="match-decline"),
    path("replay/", replays.replay, name="match-replay"),
    path("dice/", replays.dice, name="match-dice"),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("healthz/web", health.of_this_process, name="healthz-web"),
    path("robots.txt", robots, name="robots"),
    path("watch/", lobby.watch, name="watch"),
    path("accounts/", include("frontend.pages.accounts.urls")),
    path("claim/<slug:secret>/", claiming.claim, name="claim"),
    path("mail/", mail_choice.own_choice, name="mail-choice"),
    path("mail/<str:key>/", mail_choice.choice, name="mail-choice-by-key"),
    path("join/", joining.ask_for_code, name="join"),
    path("join/<str:code>/", joining.join_by_code, name="join-by-code"),
    path("events/<slug:event_id>/next-table/", matches.next_table, name="event-next-table"),
    path("events/", include("frontend.pages.events.urls")),
    path("", include("frontend.pages.organize.organizations.urls")),
    path("", include("frontend.pages.ranked.urls")),
    path("", include("frontend.pages.fair_play.urls")),
    path("games/<game:game>/", include(game_pages)),
    path("matches/<match:match_id>/", include(match_pages)),
]
