from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from tournaments.notices.account_alerts import secure_after_new_password
from tournaments.players.models import User


class Command(changepassword.Command):
    help = "Asks for an account's new password. As a reset does, it revokes the personal tokens."

    def handle(self, *args: Any, **options: Any) -> Any:
        report = super().handle(*args, **options)
        secure_after_new_password(User.objects.get(username=options["username"] or getuser()))
        return report
