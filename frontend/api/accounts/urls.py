from django.urls import path

from frontend.api.accounts import me, tokens

urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path("me/bots/", me.list_bots, name="my-bots"),
    path("me/bots/<int:bot_id>/", me.retire_own_bot, name="my-bot"),
    path("me/export/", me.Export.as_view(), name="my-export"),
    path("me/notices/", me.Notices.as_view(), name="my-notices"),
    path("me/notices/<int:notice_id>/see/", me.mark_seen, name="my-notice-see"),
    path("me/tokens/", tokens.list_tokens, name="my-tokens"),
    path("me/tokens/<int:token_id>/", tokens.revoke, name="my-token"),
]
