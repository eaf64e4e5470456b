import unicodedata
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.http import HttpRequest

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
        player_of_user(user)
        return user


class LoginForm(Plain, allauth.LoginForm):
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
    pass


class ReauthenticateForm(Plain, allauth.ReauthenticateForm):
    pass


class ResetPasswordForm(Plain, allauth.ResetPasswordForm):
    pass


class ResetPasswordKeyForm(Plain, allauth.ResetPasswordKeyForm):
    pass


class NameForm(forms.Form):
    name = forms.CharField(
        label="Display name",
        help_text="What others see at tables and in standings.",
        widget=forms.TextInput(attrs={"maxlength": NAME_LENGTH, "autocomplete": "nickname"}),
    )
