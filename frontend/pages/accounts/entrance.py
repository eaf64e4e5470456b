"""The ways in that allauth's own views do not cover."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import complete_signup
from allauth.core.ratelimit import respond_429
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from frontend.pages.accounts.adapter import mail_failed
from frontend.pages.accounts.forms import ResetPasswordForm, SignupForm
from games.refusal import Refusal
from tournaments.core.throttling import DAY_S, Rate, address_of
from tournaments.players.addresses import confirmed_by
from tournaments.players.administrators import appoint_administrator, require_invitation
from tournaments.players.models import User

SIGN_UPS = Rate("sign_ups_an_address")
EMAIL_CHANGES = Rate("email_changes_a_day", DAY_S)
PASSWORD_CHANGES = Rate("password_changes", 60, most=5)
PASSWORD_CHECKS = Rate("password_checks", 60, most=10)
_RESETS_OF_ADDRESS = Rate("resets_an_address")
_RESETS_OF_ACCOUNT = Rate("resets_an_account")


def limited(rate: Rate, view: Callable[..., Any]) -> Callable[..., Any]:
    """Counts the forms that a view is sent: by account, or by address before there is one."""

    @wraps(view)
    def counting(request: HttpRequest) -> Any:
        if request.method == "POST" and not rate.take(request.user.pk or address_of(request)):
            return respond_429(request)
        return view(request)

    return counting


class SignupView(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            with transaction.atomic():
                user = form.save(self.request)
        except Refusal as refusal:
            form.add_error("username", refusal.message)
            return self.form_invalid(form)
        return complete_signup(self.request, user, None, self.get_success_url())


class PasswordResetView(allauth.PasswordResetView):
    def form_valid(self, form: ResetPasswordForm) -> HttpResponse:
        """A script cannot use up a hall's resets for those who have confirmed their address."""
        email = form.cleaned_data["email"]
        may_ask = confirmed_by(email) or _RESETS_OF_ADDRESS.take(address_of(self.request))
        if not (may_ask and _RESETS_OF_ACCOUNT.take(email.lower())):
            return respond_429(self.request)
        response = super().form_valid(form)
        return self.form_invalid(form) if mail_failed(self.request) else response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)


class EmailView(allauth.EmailView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)


@sensitive_post_parameters()
def first_administrator(request: HttpRequest, secret: str) -> HttpResponse:
    """Promotes whoever is signed in, or signs a newcomer up. Opening the link uses nothing up."""
    user = request.user
    form = SignupForm(request.POST or None)
    welcome = "You are now this site's administrator."
    try:
        require_invitation(secret)
        if request.method == "POST" and isinstance(user, User):
            appoint_administrator(secret, lambda: user)
            messages.success(request, welcome)
            return redirect("home")
        if form.is_valid():
            made = appoint_administrator(secret, lambda: form.save(request))
            messages.success(request, welcome)
            return complete_signup(request, made, None, reverse("home"))
    except Refusal as refusal:
        status = 410 if refusal.code == "link_used" else 404
        return render(request, "account/dead_link.html", {"refusal": refusal}, status=status)
    return render(request, "account/first_administrator.html", {"form": form})
