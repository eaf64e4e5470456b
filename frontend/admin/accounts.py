"""Accounts in Django's administration, for an administrator without a shell."""

from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import forms
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.views.generic import RedirectView

from frontend.pages.accounts.shared_devices import sign_out
from games.refusal import Refusal
from tournaments.fair_play.closing import consequences_of_deleting
from tournaments.language import listed
from tournaments.notices.account_alerts import secure_after_new_password, tell_former_address
from tournaments.notices.approval import set_approval
from tournaments.players.accounts import delete_player
from tournaments.players.addresses import confirmed_by, replace_address
from tournaments.players.administrators import (
    leaves_no_administrator,
    require_another_administrator,
)
from tournaments.players.chosen_names import choose_name, require_unused
from tournaments.players.identity import player_of_user
from tournaments.players.models import User

# The site's own pages do these, with their limits on guesses and all else that goes with them.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.password_change = RedirectView.as_view(pattern_name="account_change_password")  # type: ignore[method-assign, assignment]
admin.site.logout = sign_out  # type: ignore[method-assign, assignment]
# An address is changed on its account, and nowhere else.
admin.site.unregister(allauth_admin.EmailAddress)

ADMINISTRATOR_RIGHTS = ("is_active", "is_staff", "is_superuser")


class ChoosesUsername:
    """By the rules of signing up. The administration holds a transaction until it has saved."""

    instance: User
    cleaned_data: dict[str, Any]

    def clean_username(self) -> str:
        username = self.cleaned_data["username"]
        if username != self.instance.username:
            own = player_of_user(self.instance) if self.instance.pk else None
            try:
                require_unused(choose_name(username), besides=own)
            except Refusal as refusal:
                raise ValidationError(refusal.message) from None
        return username


class NewAccountForm(ChoosesUsername, forms.AdminUserCreationForm):
    pass


class AccountForm(ChoosesUsername, forms.UserChangeForm):
    def clean_email(self) -> str:
        address = self.cleaned_data["email"].lower()
        if confirmed_by(address) not in (None, self.instance):
            raise ValidationError("Another account has confirmed that email address.")
        return address

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not all(self.cleaned_data.get(right) for right in ADMINISTRATOR_RIGHTS):
            try:
                require_another_administrator(self.instance.pk)
            except Refusal as refusal:
                raise ValidationError(refusal.message) from None
        if self.instance.is_active and not self.cleaned_data.get("is_active"):
            ending = consequences_of_deleting(player_of_user(self.instance))
            if names := [str(one.organization) for one in ending if one.ending]:
                raise ValidationError(
                    f"Nobody else could run what {listed(names)} has on. Have a moderator ban or "
                    "suspend this account instead, or cancel those things first."
                )
        return self.cleaned_data


class PasswordForm(forms.AdminPasswordChangeForm):
    def save(self, commit: bool = True) -> Any:
        account = super().save(commit)
        secure_after_new_password(account)
        return account


@admin.register(User)
class AccountAdmin(UserAdmin):
    """Deleting here does all that deleting one's own account does."""

    form = AccountForm
    add_form = NewAccountForm
    change_password_form = PasswordForm
    list_display = ("username", "player", "email", "is_active", "is_superuser", "may_mail")
    actions = ("approve_mail", "withdraw_mail")
    list_select_related = ("player__mail_approval",)
    search_fields = ("username", "player__name", "email")

    @admin.display(boolean=True, description="May mail strangers")
    def may_mail(self, user: User) -> bool:
        return user.is_superuser or hasattr(getattr(user, "player", None), "mail_approval")

    @admin.action(description="Approve for mailing links and invitations", permissions=["change"])
    def approve_mail(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_approval(request, users, approved=True)

    @admin.action(description="Withdraw the approval for mail", permissions=["change"])
    def withdraw_mail(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_approval(request, users, approved=False)

    def _set_approval(self, request: HttpRequest, users: QuerySet[User], *, approved: bool) -> None:
        said = "Approved for mail." if approved else "No longer approved for mail."
        for user in users:
            set_approval(player_of_user(user), approved=approved)
            self.log_change(request, user, said)
        self.message_user(request, said)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        player_of_user(obj).save(update_fields=["user"])  # Its keys include the username's.
        former = form.initial.get("email", "")
        if obj.email != former.lower():
            address = replace_address(obj, obj.email)
            tell_former_address(obj, former)
            if address and settings.SENDS_MAIL:
                address.send_confirmation(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The page that asks first also names what would close, and keeps one administrator."""
        deleted, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        players = [player_of_user(user) for user in objs]
        consequences = consequences_of_deleting(*players)
        if consequences:
            deleted.append(
                render_to_string("account/consequences.html", {"consequences": consequences})
            )
        if leaves_no_administrator([player.user_id for player in players]):
            protected.append("The last administrator of this site. Make another account one first.")
        return deleted, counts, forbidden, protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(player_of_user(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for user in queryset:
            self.delete_model(request, user)
