"""The ways in that allauth's own views do not cover."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import complete_signup
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from frontend.pages.accounts.adapter import mail_failed
from frontend.pages.accounts.forms import ResetPasswordForm, SignupForm
from games.refusal import Refusal
from tournaments.players.addresses import confirmed_by
from tournaments.players.administrators import appoint_administrator, require_invitation
from tournaments.players.models import User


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
        is_confirmed = confirmed_by(form.cleaned_data["email"]) is not None
        if not (is_confirmed or ratelimit.consume(self.request, action="reset_of_address")):
            return ratelimit.respond_429(self.request)
        response = super().form_valid(form)
        return self.form_invalid(form) if mail_failed(self.request) else response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)


class EmailView(allauth.EmailView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)


@never_cache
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
