from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from frontend.links import absolute
from tournaments.players.models import User


class Command(BaseCommand):
    help = "Prints a link with which someone can choose a new password, once, within three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            raise CommandError(f"No account has the username {username!r}.", returncode=2)
        key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
        self.stdout.write(absolute(reverse("account_reset_password_from_key", args=key)))
