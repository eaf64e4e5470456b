import pytest
from django.contrib.messages.storage.cookie import CookieStorage

from frontend.refusals import RefusalMiddleware
from games.refusal import Refusal

PAGE = "http://testserver/a/page/?round=2"


@pytest.mark.parametrize(
    ("method", "came_from", "leads_to"),
    [
        ("POST", PAGE, PAGE),
        ("GET", "http://testserver/a/list/", "http://testserver/a/list/"),
        ("GET", PAGE, "/"),
    ],
)
def test_a_refusal_leads_back_but_never_round_in_a_circle(rf, method, came_from, leads_to):
    request = rf.generic(method, PAGE, headers={"Referer": came_from})
    request._messages = CookieStorage(request)

    response = RefusalMiddleware(print).process_exception(request, Refusal("late", "Too late."))

    assert response["Location"] == leads_to
    assert [str(one) for one in request._messages] == ["Too late."]
