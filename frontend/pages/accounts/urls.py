from allauth.account.views import password_change, reauthenticate
from django.urls import include, path

from frontend.pages.accounts import banned, entrance, own_data, programs, shared_devices
from frontend.pages.accounts.entrance import limited

urlpatterns = [
    path("", own_data.overview, name="account"),
    path("export/", own_data.export, name="account-export"),
    path("delete/", own_data.delete, name="account-delete"),
    path("banned/export/", banned.export, name="account-banned-export"),
    path("banned/delete/", banned.delete, name="account-banned-delete"),
    path("tokens/", programs.tokens, name="account-tokens"),
    path("tokens/new/", programs.new_token, name="account-token-new"),
    path("tokens/<int:token_id>/revoke/", programs.revoke_token, name="account-token-revoke"),
    path("bots/", programs.bots, name="account-bots"),
    path("bots/new/", programs.new_bot, name="account-bot-new"),
    path("bots/<int:bot_id>/token/", programs.reissue_bot_token, name="account-bot-token"),
    path("bots/<int:bot_id>/retire/", programs.retire_bot, name="account-bot-retire"),
    path("administrator/<secret>/", entrance.first_administrator, name="first-administrator"),
    # These stand in front of allauth's own, whose names lead here.
    path("logout/", shared_devices.sign_out),
    path("signup/", limited(entrance.SIGN_UPS, entrance.SignupView.as_view())),
    path("email/", limited(entrance.EMAIL_CHANGES, entrance.EmailView.as_view())),
    path("password/change/", limited(entrance.PASSWORD_CHANGES, password_change)),
    path("reauthenticate/", limited(entrance.PASSWORD_CHECKS, reauthenticate)),
    path("password/reset/", entrance.PasswordResetView.as_view()),
    path("", include("allauth.account.urls")),
]
