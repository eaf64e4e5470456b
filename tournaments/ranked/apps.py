from django.apps import AppConfig
from django.db.models.signals import post_delete


class RankedConfig(AppConfig):
    name = "tournaments.ranked"
    label = "ladders"  # Its tables and migrations have this name.

    def ready(self) -> None:
        from tournaments.ranked.ladders.joining import drop_former_member

        # Organizations know nothing of ladders, and a membership can end in several ways.
        post_delete.connect(drop_former_member, sender="events.Membership")
