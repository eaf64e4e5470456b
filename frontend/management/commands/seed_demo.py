from typing import Any

from django.core.management.base import BaseCommand

from frontend.links import absolute
from tournaments.events.demo import seed_demo


class Command(BaseCommand):
    help = "Starts events between house bots, for the running site's workers to play."

    def handle(self, *args: Any, **options: Any) -> None:
        if seed_demo():
            self.stdout.write(f"Bots are playing the demo's events at {absolute('/events/')}")
