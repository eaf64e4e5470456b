from django.urls import path

from frontend.api.accounts import me, own_data, tokens

urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path("me/bots/", me.Bots.as_view(), name="my-bots"),
    path("me/bots/<int:bot_id>/", own_data.OwnBot.as_view(), name="my-bot"),
    path("me/export/", own_data.Export.as_view(), name="my-export"),
    path("me/notices/", me.Notices.as_view(), name="my-notices"),
    path("me/notices/<int:notice_id>/see/", me.SeeNotice.as_view(), name="my-notice-see"),
    path("me/tokens/", tokens.Tokens.as_view(), name="my-tokens"),
    path("me/tokens/<int:token_id>/", tokens.OwnToken.as_view(), name="my-token"),
]
