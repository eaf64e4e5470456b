"""An account's tokens and bots. Whatever makes a secret asks for the password first.

A secret is in the reply to the request that made it, so that it is never stored, even in a session.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import reauthentication_required
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.refusals import View, refusals_in
from frontend.visitors import current_player
from tournaments.fair_play.moderators import may_moderate
from tournaments.players import bot_accounts, personal_tokens
from tournaments.players.models import NAME_LENGTH, Player, Scope


class TokenForm(forms.Form):
    name = forms.CharField(
        help_text="What it is for, so that you know which to revoke.", max_length=NAME_LENGTH
    )
    scopes = forms.MultipleChoiceField(
        label="What it may do",
        help_text="With none of these, it can only read what you can see.",
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "checks"}),
    )
    days = forms.TypedChoiceField(
        label="Lasts",
        choices=[(7, "A week"), (30, "30 days"), (365, "A year"), ("", "Until I revoke it")],
        initial=30,
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, actor: Player, data: Any) -> None:
        super().__init__(data)
        scopes = [Scope.PLAY, Scope.ORGANIZE, Scope.ACCOUNT]
        if may_moderate(actor):
            scopes.append(Scope.MODERATE)
        self.fields["scopes"].choices = [(one.value, one.label) for one in scopes]  # type: ignore[attr-defined]


class BotForm(forms.Form):
    name = forms.CharField(
        help_text="Shown at tables and in standings, and marked as a bot.", max_length=NAME_LENGTH
    )


def for_accounts(view: View) -> View:
    """Calls `view(request, actor, ...)`."""

    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return view(request, current_player(request), **arguments)

    return wrapper


def guarded_form(view: View) -> View:
    asks_for_password: Callable[[View], View] = reauthentication_required
    return require_http_methods(["GET", "HEAD", "POST"])(for_accounts(asks_for_password(view)))


@require_safe
@for_accounts
def tokens(request: HttpRequest, actor: Player) -> HttpResponse:
    return render(request, "account/tokens.html", {"tokens": personal_tokens.tokens_of(actor)})


@guarded_form
def new_token(request: HttpRequest, actor: Player) -> HttpResponse:
    form = TokenForm(actor, request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            secret = personal_tokens.create_token(actor, **form.cleaned_data)
            return render(request, "account/secret.html", {"secret": secret})
    return render(request, "account/new_token.html", {"form": form})


@require_POST
@for_accounts
def revoke_token(request: HttpRequest, actor: Player, token_id: int) -> HttpResponse:
    get_object_or_404(actor.tokens, pk=token_id)
    personal_tokens.revoke_token(actor, token_id)
    messages.success(request, "The token is revoked.")
    return redirect("account-tokens")


@require_safe
@for_accounts
def bots(request: HttpRequest, actor: Player) -> HttpResponse:
    context = {"bots": bot_accounts.bots_of(actor), "most": settings.LIMITS.bots_an_account}
    return render(request, "account/bots.html", context)


@guarded_form
def new_bot(request: HttpRequest, actor: Player) -> HttpResponse:
    form = BotForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            bot, secret = bot_accounts.create_bot(actor, form.cleaned_data["name"])
            return render(request, "account/secret.html", {"secret": secret, "bot": bot})
    return render(request, "account/new_bot.html", {"form": form})


@guarded_form
def reissue_bot_token(request: HttpRequest, actor: Player, bot_id: int) -> HttpResponse:
    bot = get_object_or_404(bot_accounts.bots_of(actor), pk=bot_id)
    if request.method != "POST":
        return render(request, "account/reissue_token.html", {"bot": bot})
    secret = bot_accounts.reissue_bot_token(actor, bot_id)
    return render(request, "account/secret.html", {"secret": secret, "bot": bot})


@guarded_form
def retire_bot(request: HttpRequest, actor: Player, bot_id: int) -> HttpResponse:
    bot = get_object_or_404(bot_accounts.bots_of(actor), pk=bot_id)
    if request.method != "POST":
        return render(request, "account/retire_bot.html", {"bot": bot})
    bot_accounts.retire_bot(actor, bot_id)
    messages.success(request, f"{bot} is retired.")
    return redirect("account-bots")
