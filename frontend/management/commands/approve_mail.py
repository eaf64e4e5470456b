from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tournaments.notices.approval import set_approval
from tournaments.players.identity import player_of_user
from tournaments.players.models import User


class Command(BaseCommand):
    help = "Lets an organizer mail links and invitations. Without a username, lists who may."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?")
        parser.add_argument("--withdraw", action="store_true", help="take the approval away")

    def handle(self, *args: Any, username: str | None, withdraw: bool, **options: Any) -> None:
        if username is None and withdraw:
            raise CommandError("Say whose approval to withdraw, by username.", returncode=2)
        if username is None:
            approved = User.objects.filter(player__mail_approval__isnull=False).order_by("username")
            names = approved.values_list("username", flat=True)
            self.stdout.write("\n".join(names) or "Only administrators may mail strangers.")
            return
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            raise CommandError(f"No account has the username {username!r}.", returncode=2)
        if user.is_superuser and withdraw:
            raise CommandError(f"{user} is an administrator, and so always may.", returncode=2)
        set_approval(player_of_user(user), approved=not withdraw)
        self.stdout.write(f"{user} may {'no longer' if withdraw else 'now'} mail strangers.")
