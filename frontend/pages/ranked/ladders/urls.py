from django.urls import URLPattern, URLResolver, include, path

from frontend.pages.ranked.ladders import arranging, managing, public

_of_challenge = [
    path("", arranging.challenge_page, name="challenge"),
    path("offer/", arranging.offer, name="challenge-offer"),
    path("accept/", arranging.accept, name="challenge-accept"),
    path("concede/", arranging.concede, name="challenge-concede"),
    path("calendar.ics", arranging.calendar, name="challenge-calendar"),
    path("settle/", managing.settle, name="challenge-settle"),
]

_of_ladder: list[URLPattern | URLResolver] = [
    path("", public.ladder_page, name="ladder"),
    path("history/", public.history, name="ladder-history"),
    path("join/", public.join, name="ladder-join"),
    path("decline/", public.decline, name="ladder-decline"),
    path("leave/", public.leave, name="ladder-leave"),
    path("vacation/", public.vacation, name="ladder-vacation"),
    path("vacation/end/", public.come_back, name="ladder-vacation-end"),
    path("challenge/<int:defender_id>/", arranging.send, name="challenge-send"),
    path("challenges/<int:challenge_id>/", include(_of_challenge)),
    path("manage/", managing.manage, name="ladder-manage"),
    path("manage/players/<int:player_id>/", managing.player, name="ladder-player"),
    path("manage/uninvite/<int:player_id>/", managing.uninvite, name="ladder-uninvite"),
    path("edit/", managing.edit, name="ladder-edit"),
    path("close/", managing.close, name="ladder-close"),
]

urlpatterns = [
    path("ladders/", public.index, name="ladders"),
    path("ladders/<match:ladder_id>/", include(_of_ladder)),
    path("organizations/<slug:slug>/ladders/new/", managing.create, name="ladder-create"),
]
