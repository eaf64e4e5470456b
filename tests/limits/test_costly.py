"""Costly requests are answered in a process of low priority, in which visitors take turns."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from django.http import HttpResponse
from django.urls import reverse

from config import low_priority
from config.launcher.locks import wait_until
from config.low_priority import LowPriorityProcess
from frontend import admission, costly, downloads
from tests.support.clients import browser_of
from tests.support.servers import PATIENCE_S
from tests.tournaments.events.cup import SWISS, Cup
from tournaments.events.models import Event
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token

pytestmark = pytest.mark.slow

TABS = 16
CSRF = "c" * 32


def processes():
    children = psutil.Process().children()
    alive = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if low_priority.__name__ in child.cmdline()]


@pytest.fixture
def visitor(web):
    with httpx.Client(base_url=f"http://{web.host}", timeout=120, trust_env=False) as client:
        yield client
    for process in processes():
        process.kill()


@pytest.fixture
def cup(web):
    return Cup(SWISS | {"table_size": 2}, people=4).start()


@pytest.fixture
def all_is_large(monkeypatch):
    monkeypatch.setattr(costly, "FEW_ROWS", 1)


@pytest.fixture
def held(monkeypatch):
    """Stands in for the process. It notes each request's query, and answers once it may go on."""

    class Held:
        asked, go_on = [], threading.Event()

    def ask(self, request):
        Held.asked.append(request[0]["query_string"].decode())
        Held.go_on.wait(PATIENCE_S)
        return HttpResponse("From the process")

    monkeypatch.setattr(LowPriorityProcess, "_ask", ask)
    monkeypatch.setattr(low_priority, "REST_S", 0.01)
    yield Held
    Held.go_on.set()


def sign_in(visitor, player):
    visitor.cookies.update(
        {"sessionid": browser_of(player).cookies["sessionid"].value, "csrftoken": CSRF}
    )


def test_a_small_event_is_answered_in_place(visitor, cup, held):
    for file in ("results.xlsx", "results.json", "standings.csv"):
        assert visitor.get(f"{cup.url}export/{file}").status_code == 200
    assert not held.asked


def test_each_costly_route_is_passed_on_but_only_for_those_who_may_use_it(
    visitor, cup, held, all_is_large
):
    held.go_on.set()
    api, form = f"/api/v1/events/{cup.id}/", {"csrfmiddlewaretoken": CSRF}
    pages = ("event-rehearsal", "event-sheet", "event-claim-cards", "event-length")
    requests = [
        ("GET", f"{cup.url}export/results.xlsx", {}),
        ("GET", f"{api}export/results.json", {}),
        ("GET", f"{api}rehearsal/", {}),
        *(("GET", reverse(page, args=[cup.id]), {}) for page in pages),
        ("POST", f"{api}entrants/withdraw/preview/", {"json": {"entrants": cup.entries[:1]}}),
        ("POST", f"{api}entrants/import/preview/", {"json": {"text": "Ana"}}),
        ("POST", reverse("event-length", args=[cup.id]), {"data": form | {"do": "finish"}}),
        ("POST", reverse("event-import", args=[cup.id]), {"data": form | {"pasted": "Ana"}}),
        ("POST", reverse("event-import-confirm", args=[cup.id]), {"data": form}),
    ]
    Event.objects.update(visibility=Event.Visibility.INVITED)
    visitor.headers["X-CSRFToken"] = CSRF
    for method, path, body in requests:
        assert visitor.request(method, path, **body).status_code in (302, 401, 403, 404)
    assert not held.asked
    sign_in(visitor, cup.organizer)
    for method, path, body in requests:
        assert visitor.request(method, path, **body).text == "From the process", path


def test_many_tabs_hold_up_no_page_and_another_visitor_for_one_answer_only(
    visitor, cup, held, all_is_large, monkeypatch
):
    assert TABS > admission.AT_ONCE
    waiting, answer = [], LowPriorityProcess.answer
    monkeypatch.setattr(
        LowPriorityProcess, "answer", lambda *given: waiting.append(1) or answer(*given)
    )
    path, token = f"{cup.url}export/results.xlsx", issue_token(cup.people[0])
    with ThreadPoolExecutor(TABS + 1) as tabs:
        replies = [tabs.submit(visitor.get, f"{path}?tab") for _ in range(TABS)]
        assert wait_until(lambda: len(waiting) == TABS, PATIENCE_S)
        signed = {"Authorization": f"Bearer {token}"}
        replies.append(tabs.submit(visitor.get, f"{path}?other", headers=signed))
        assert wait_until(lambda: len(waiting) > TABS, PATIENCE_S)
        assert visitor.get(cup.url).status_code == 200
        # While they wait, even what is small goes behind them.
        monkeypatch.setattr(costly, "FEW_ROWS", 1000)
        replies.append(ThreadPoolExecutor(1).submit(visitor.get, f"{path}?small"))
        assert wait_until(lambda: len(waiting) > TABS + 1, PATIENCE_S)
        held.go_on.set()
        assert {reply.result().text for reply in replies} == {"From the process"}
    assert held.asked == ["tab", "other", *["tab"] * (TABS - 1), "small"]


def test_the_real_process_answers_as_the_web_process_would_and_comes_and_goes(
    visitor, cup, client, all_is_large, monkeypatch
):
    path = f"{cup.url}export/results.csv"
    file, expected = visitor.get(path), client.get(path)
    assert file.content == expected.content
    assert file.headers["Content-Disposition"] == expected["Content-Disposition"]
    (process,) = processes()
    assert process.nice() == min(19, os.nice(0) + low_priority.NICENESS)

    # Both writes have a receipt, which the first try must not leave behind.
    at = f"/api/v1/events/{cup.id}/entrants/withdraw/"
    token = issue_token(cup.organizer, scopes=[Scope.ORGANIZE])
    signed, asked = {"Authorization": f"Bearer {token}"}, {"entrants": cup.entries[:1]}
    seen = visitor.post(f"{at}preview/", json=asked, headers=signed | {"Idempotency-Key": "a"})
    sign_in(visitor, cup.organizer)
    page = visitor.post(
        reverse("event-import", args=[cup.id]),
        data={"csrfmiddlewaretoken": CSRF, "once": "b"},
        files={"file": ("list.txt", b"Ana Silva\nBo Chen\n")},
    )
    assert "Bo Chen" in page.text
    made = visitor.post(at, json=asked | {"token": seen.json()["token"]}, headers=signed)
    assert made.json() == asked

    process.kill()
    assert wait_until(lambda: not processes(), PATIENCE_S)
    monkeypatch.setattr(low_priority, "IDLE_S", 0)
    assert "withdrawn" in visitor.get(f"{cup.url}export/standings.csv").text
    assert wait_until(lambda: not processes(), PATIENCE_S)


@pytest.mark.django_db
def test_a_file_is_right_and_made_once_while_redis_is_away(frozen_redis, time, client, monkeypatch):
    cup, made = Cup(SWISS | {"table_size": 2}, people=4).start(), []
    document_of = downloads.document_of
    monkeypatch.setattr(
        downloads, "document_of", lambda event: made.append(1) or document_of(event)
    )
    first, second = (client.get(f"{cup.url}export/results.csv").text for _ in range(2))
    assert (first, len(made)) == (second, 1)
    cup.play_round()
    assert client.get(f"{cup.url}export/results.csv").text.count(",played,") == 4
