from typing import Any

from django.core.management.base import BaseCommand
from django.urls import reverse

from frontend.links import absolute
from tournaments.players.administrators import invite_administrator


class Command(BaseCommand):
    help = "Prints a link that makes the first administrator, or nothing once there is one."

    def handle(self, *args: Any, **options: Any) -> None:
        if secret := invite_administrator():
            self.stdout.write(absolute(reverse("first-administrator", args=[secret])))
