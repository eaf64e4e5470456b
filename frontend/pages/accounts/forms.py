import unicodedata
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.core import context as current
from django import forms
from django.conf import settings
from django.http import HttpRequest

from frontend.visitors import current_player
from tournaments.events.actions.entrants.guest_places import ask_about_unaccepted
from tournaments.events.entries.names import name_they_know
from tournaments.notices.account_alerts import secure_after_new_password
from tournaments.players.addresses import accounts_with
from tournaments.players.identity import adopt_guest, player_of_user
from tournaments.players.models import NAME_LENGTH, User

_AS_TYPED = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


class Plain:
    """Drops allauth's placeholders, which repeat the labels, and shortens its password rules."""

    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        if "password1" in self.fields:
            self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        if "password2" in self.fields:
            self.fields["password1"].label = "New password"
            self.fields["password2"].label = "New password again"
        if "oldpassword" in self.fields:
            self.fields["oldpassword"].label = "Current password"


class AsksGuest:
    """For a form that signs in to an account. `AccountAdapter.login` acts on the answer."""

    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if (guest := current_player(current.request)) and guest.is_guest:
            name = name_they_know(guest)
            self.fields["not_the_guest"] = forms.BooleanField(
                label=f"That is not me: I am not {name}",
                help_text="Unless you tick this, the places in events and the seats at tables "
                f"that {name} has on this device move to your account.",
                required=False,
            )


class SignupForm(Plain, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(_AS_TYPED, maxlength=NAME_LENGTH)
        self.fields["email"].help_text = (
            "Never shown. It lets you reset a forgotten password."
            if settings.SENDS_MAIL
            else "Never shown. You can sign in with it, but this site sends no email."
        )

    def clean_username(self) -> str:
        # The form in which Django stores it, so that a look-alike is found to be taken.
        typed = self.cleaned_data["username"]
        return get_adapter().clean_username(unicodedata.normalize("NFKC", typed))

    def save(self, request: HttpRequest) -> User:
        user = super().save(request)
        adopt_guest(user, request.session)
        player = player_of_user(user)
        ask_about_unaccepted(player, player)
        return user


class LoginForm(Plain, AsksGuest, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"
        self.fields["login"].widget.attrs.update(_AS_TYPED)
        self.fields["remember"].label = "Stay signed in on this device"
        self.fields["remember"].initial = True

    def clean_login(self) -> str:
        return unicodedata.normalize("NFKC", super().clean_login())


class AddEmailForm(Plain, allauth.AddEmailForm):
    pass


class ChangePasswordForm(Plain, allauth.ChangePasswordForm):
    revoke_tokens = forms.BooleanField(
        label="Also revoke my personal tokens",
        help_text="Tick this if someone else may know your old password. "
        "Your programs will then need new tokens.",
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not player_of_user(self.user).tokens.exists():
            del self.fields["revoke_tokens"]

    def clean_oldpassword(self) -> str:
        """allauth's own check would not count a wrong one."""
        typed = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, typed):
            raise get_adapter().validation_error("enter_current_password")
        return typed

    def save(self) -> None:
        super().save()
        secure_after_new_password(self.user, keep_tokens=not self.cleaned_data.get("revoke_tokens"))


class ReauthenticateForm(Plain, allauth.ReauthenticateForm):
    pass


class ResetPasswordForm(Plain, allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        address = super().clean_email()
        self.users = [account for account in accounts_with(address) if account.is_active]
        return address


class ResetPasswordKeyForm(Plain, AsksGuest, allauth.ResetPasswordKeyForm):
    def save(self) -> None:
        super().save()
        secure_after_new_password(self.user)


class NameForm(forms.Form):
    name = forms.CharField(
        label="Display name",
        help_text="What others see at tables and in standings.",
        widget=forms.TextInput(attrs={"maxlength": NAME_LENGTH, "autocomplete": "nickname"}),
    )
