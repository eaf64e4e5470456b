"""The page between asking for a change and making it: what would follow, and a button."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.costly import postponed
from frontend.once.forms import KEY_FIELD, TOKEN_FIELD
from games.refusal import Refusal
from tournaments.events.decisions import deciding
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.deciding import Consent
from tournaments.events.models import Event
from tournaments.organizations import audit
from tournaments.players.models import Player

_CHOICES = {"replay": True, "stand": False}
_OWN_FIELDS = {KEY_FIELD, TOKEN_FIELD, "step", "token", "later", "reason"}


def confirm(
    request: HttpRequest,
    actor: Player,
    event: Event,
    change: Change,
    *,
    back: str,
    done: str,
    apply: Callable[[Consent], object] | None = None,
    has_form: bool = False,
) -> HttpResponse:
    """Makes the change if asked to. Otherwise, or if that is refused, shows a fresh preview.

    The preview posts to the same address, with all that was posted to it. It raises `Refusal` if
    the change cannot be made at all. `has_form` leads back to a filled form instead of to `back`.
    """
    given, problem = request.POST, ""
    reason, choice = given.get("reason", ""), given.get("later", "")
    if given.get("step") == "apply":
        apply = apply or partial(deciding.decide, actor, event.pk, change)
        try:
            apply(Consent(reason, given.get("token", ""), _CHOICES.get(choice)))
        except Refusal as refusal:
            problem = refusal.message
        else:
            messages.success(request, done)
            return redirect(back)
    elif later := postponed(request, event):
        return later
    context = {
        "event": event,
        "preview": deciding.preview(actor, event.pk, change),
        "is_undo": change.undoes is not None,
        "asked": [item for item in given.lists() if item[0] not in _OWN_FIELDS],
        "back": None if has_form else back,
        "problem": problem,
        "reason": reason,
        "reason_length": audit.REASON_LENGTH,
        "later": choice,
    }
    return render(request, "decisions/preview.html", context)
