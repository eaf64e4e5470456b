"""Every form takes effect once. A form needs nothing for it but its CSRF token.

The CSRF cookie tells one browser from another even on a first visit, when there is no session. The
page's script gives each submission a key (`js/once.js`). Without scripts the CSRF token is the key,
since Django masks it anew for each page that it renders.
"""

import hashlib
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH, rotate_token
from django.template.loader import render_to_string

from frontend.once.replies import Reply, carry_out, lead_to
from frontend.wrong_method import Handler
from games.refusal import Refusal
from tournaments.receipts.submissions import Earlier, Submission, already_done

KEY_FIELD = "once"
TOKEN_FIELD = "csrfmiddlewaretoken"
PAGE_LASTS = timedelta(minutes=1)
"""Enough for a second tap. Later, a page such as a new token's is not shown to whoever reloads."""
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


def forms_take_effect_once(get_response: Handler) -> Handler:
    """A middleware. It stands outside those that set cookies, for a copy needs them too: the
    browser throws the first reply away, and with it a new guest's session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        submission = _submission_of(request)
        if submission is None:
            return get_response(request)
        try:
            if earlier := submission.take():
                return _repeat(request, earlier)
        except Refusal as refusal:
            return _explain(request, refusal)
        response = carry_out(submission, lambda: get_response(request))
        _expect_copy_with_new_cookie(submission, response)
        return response

    return middleware


def _expect_copy_with_new_cookie(submission: Submission, response: HttpResponse) -> None:
    """Signing in or out changes the cookie, and the form can be tapped until the next page comes.

    That copy's browser has had the first reply's cookies, and needs only to be led on.
    """
    cookie = response.cookies.get(settings.CSRF_COOKIE_NAME)
    if cookie and cookie.value != submission.caller and "Location" in response:
        lead_to(replace(submission, caller=cookie.value, secret=cookie.value), response["Location"])


@receiver(user_logged_out)
def _become_another_browser(request: HttpRequest, **_: object) -> None:
    """So that the next person at it can neither send the last one's forms nor get their replies."""
    rotate_token(request)


def _submission_of(request: HttpRequest) -> Submission | None:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if request.method != "POST" or request.content_type not in _FORM_TYPES or not browser:
        return None
    token = request.POST.get(TOKEN_FIELD) or request.headers.get("X-CSRFToken", "")
    # A program that sends the cookie's own value as its token sends the same one for ever.
    key = request.POST.get(KEY_FIELD) or (token if len(token) == CSRF_TOKEN_LENGTH else "")
    if not key:
        return None
    fields = [pair for pair in request.POST.lists() if pair[0] not in (KEY_FIELD, TOKEN_FIELD)]
    content = ascii((request.get_full_path(), sorted(fields), _digests_of_files(request)))
    return Submission(caller=browser, key=f"{key} {content}", content=content, secret=browser)


def _digests_of_files(request: HttpRequest) -> list[str]:
    digests = []
    for upload in (one for _, uploads in request.FILES.lists() for one in uploads):
        digests.append(hashlib.sha256(upload.read()).hexdigest())
        upload.seek(0)
    return digests


def _repeat(request: HttpRequest, earlier: Earlier) -> HttpResponse:
    reply = Reply.decode(earlier.reply)
    if "Location" not in reply.headers and earlier.age > PAGE_LASTS:
        raise already_done()
    return reply.replay()


def _explain(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Rendered without the request, which has no session or user out here."""
    if not request.accepts("text/html"):
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=409)
    return HttpResponse(render_to_string("409.html", {"refusal": refusal}), status=409)
