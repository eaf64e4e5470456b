"""Reports and decisions. Not even an administrator reads their own case here."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from frontend.admin.read_only import ReadOnlyAdmin, show
from frontend.visitors import player_or_new_guest
from tournaments.fair_play.models import Decision, Expulsion, Report, Takedown, WithheldName
from tournaments.fair_play.own_cases import OwnCases
from tournaments.players.models import BarredName


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ("pk", "reporter", "accused", "kind", "reason", "status", "created_at")
    list_filter = ("status", "reason")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return OwnCases(player_or_new_guest(request)).other_reports()


@admin.register(Decision)
class DecisionAdmin(ReadOnlyAdmin):
    list_display = ("pk", "created_at", "moderator", "action", "player", "kind")
    list_filter = ("action",)
    search_fields = ("player__name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return OwnCases(player_or_new_guest(request)).other_decisions()


@admin.register(Takedown)
class TakedownAdmin(ReadOnlyAdmin):
    list_display = ("pk", "created_at", "kind", "key", "hides")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return OwnCases(player_or_new_guest(request)).other_takedowns()


show(Expulsion, "player due_at attempts")
show(WithheldName, "member_id")
show(BarredName, "player was_username", hide="digest")
