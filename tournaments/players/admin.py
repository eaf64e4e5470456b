"""Accounts in Django's administration, for an administrator without a shell."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from tournaments.players.accounts import delete_player
from tournaments.players.identity import player_of_user
from tournaments.players.models import User

# Django's own form has no limit on guesses.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class AccountAdmin(UserAdmin):
    """Deleting here does all that deleting one's own account does."""

    list_display = ("username", "player", "email", "is_active", "is_superuser")
    list_select_related = ("player",)
    search_fields = ("username", "player__name", "email")

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(player_of_user(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for user in queryset:
            self.delete_model(request, user)
