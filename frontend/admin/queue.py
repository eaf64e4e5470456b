"""The ranked queue. Its advertised hours are the operator's to set."""

from django.contrib import admin

from frontend.admin.read_only import show
from tournaments.ranked.models import (
    MissedCheck,
    QueueMatch,
    RankedHour,
    ReadyCheck,
    Ticket,
    UsedTicket,
)

admin.site.register(
    RankedHour,
    list_display=["weekday", "starts", "minutes", "time_zone", "note"],
    ordering=["weekday", "starts"],
)
show(Ticket, "player queues joined_at seen_at ready_check", find="player__name")
show(ReadyCheck, "queue called_at expires_at")
show(QueueMatch, "match", find="=match__id")
show(UsedTicket, "match player joined_at", find="=match__id player__name")
show(MissedCheck, "player missed_at", find="player__name")
