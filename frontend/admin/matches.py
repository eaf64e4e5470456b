"""A match, with its log. The operator may be a player too, so a live match keeps its secrets."""

import json

from django.contrib import admin
from django.utils.html import format_html, format_html_join

from frontend.admin.read_only import ReadOnlyAdmin
from tournaments.matches.models import Match, Presence

WITHHELD = "Shown when the match has ended."


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    """Django cannot register a model with a composite key, so two of them are shown here."""

    list_display = ("id", "game", "kind", "status", "created_at", "ended_at")
    list_filter = ("status", "kind", "game")
    search_fields = ("=id",)
    ordering = ("-created_at",)
    readonly_fields = ("revealed_seed", "log_entries", "presence")
    # When a match is next due would give away a hidden timer.
    secrets = ("seed", "due_at")

    @admin.display(description="Seed")
    def revealed_seed(self, match: Match) -> str:
        return WITHHELD if match.is_live else match.seed

    @admin.display(description="Log")
    def log_entries(self, match: Match) -> str:
        if match.is_live:
            return WITHHELD
        lines = (
            (entry.seq, entry.match_ms, entry.kind, entry.seat or "-", json.dumps(entry.body))
            for entry in match.log.order_by("seq")
        )
        return format_html("<pre>{}</pre>", format_html_join("", "{} {} ms {} {} {}\n", lines))

    def presence(self, match: Match) -> str:
        return ", ".join(map(str, Presence.objects.filter(match=match))) or "None"
