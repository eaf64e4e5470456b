"""schemathesis tries every operation, and finds no 500 and no reply outside the schema.

The requests are the same in every run. For a longer search, set FUZZ_SEED and FUZZ_EXAMPLES.
"""

import os
import uuid
from collections import defaultdict

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection, transaction
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, seed
from hypothesis import settings as search_settings
from hypothesis.internal.conjecture import providers
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from frontend.api.reference import openapi
from tests.frontend.api.population import populate
from tests.permissions.rows import filled
from tests.permissions.table import ROUTES
from tests.permissions.world import World
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token

SEED = int(os.environ.get("FUZZ_SEED", "1"))
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
"""For each operation, of requests that fit the schema, and again of those that do not."""

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def api(db, time, monkeypatch, settings):
    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}
    # Both libraries would borrow values from whichever modules other tests happen to have imported.
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    monkeypatch.setattr(providers, "CONSTANTS_CACHE", {})
    schema = schemathesis.openapi.from_dict(openapi())
    schema.config.analysis.constants.enabled = False
    site = get_wsgi_application()
    schema.app = lambda environ, respond: site(environ | {"REMOTE_ADDR": "127.0.0.1"}, respond)
    # As in Django's own client: closing the connection would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def draw(operation, mode, **fixed):
    cases = []

    @seed(f"{SEED} {operation.label}")
    @search_settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode, **fixed))
    def collect(case):
        cases.append(case)

    collect()
    return cases


def cases_of(operation, row, values):
    """The first is the request of the table of routes, which names things that exist."""
    known = values | filled(row.at, values)
    path = {one.name: known[one.name] for one in operation.path_parameters}
    body = filled(row.data, values)
    sent = {"body": body, "media_type": "application/json"} if operation.body else {}
    yield operation.Case(path_parameters=path, query=filled(row.query, values), **sent)
    if path:
        yield operation.Case(path_parameters=path | {list(path)[-1]: 10**30}, **sent)
    if not operation.body and {one.name for one in operation.query} <= {"page", "page_size"}:
        return
    ids = {key: body[key] for key, value in row.data.items() if value != body[key]}
    for number, case in enumerate(draw(operation, GenerationMode.POSITIVE, path_parameters=path)):
        if number % 2:  # Chance would never hit on an id or a page that exists.
            case.query = {key: value for key, value in case.query.items() if key != "page"}
            if isinstance(case.body, dict):
                case.body = case.body | ids
        yield case
    yield from draw(operation, GenerationMode.NEGATIVE, path_parameters=path)


def send(case, token):
    """Undone afterwards, so that each request meets the same world."""
    with transaction.atomic():
        # Schemathesis asks for gzip, but does not unpack what comes straight from the application.
        plain = {"Accept-Encoding": "identity", "Host": "testserver"}
        reply = case.call(headers={"Authorization": f"Bearer {token}", **plain})
        connection.check_constraints()
        transaction.set_rollback(True)
    return reply


@pytest.mark.slow
def test_no_request_gets_a_500_or_a_reply_outside_the_schema(api):
    world = World()
    populate(world)
    people = {role: player for role, player in world.players.items() if player}
    tokens = {role: issue_token(player, scopes=Scope.values) for role, player in people.items()}
    wrong, statuses, shut = [], defaultdict(set), set()
    for operation in (found.ok() for found in api.get_all_operations()):
        any_values = defaultdict(lambda: 1, world.values("running"))
        row = ROUTES[resolve(operation.path.format_map(any_values)).view_name]
        allowed = getattr(row, operation.method) & tokens.keys()
        if not allowed:
            shut.add(operation.label)
        role = "owner" if "owner" in allowed else min(allowed, default="owner")
        for case in cases_of(operation, row, world.values(row.event)):
            reply = send(case, tokens[role])
            statuses[operation.label].add(reply.status_code)
            try:
                case.validate_response(reply, checks=CHECKS)
            except FailureGroup as failures:
                asked = f"{operation.label} as {role}, {case.query}, {case.body!r}"
                wrong += [f"{asked}: {failure}" for failure in failures.exceptions]
    assert not wrong, "\n\n".join(wrong)

    assert len(statuses) == sum(map(len, openapi()["paths"].values()))
    turned_away = {label for label, seen in statuses.items() if seen <= {401, 403, 404}}
    assert turned_away <= shut, "Each must get past its guards, if the table lets anyone in."
    reads = {label: seen for label, seen in statuses.items() if label.startswith("GET")}
    unread = [label for label, seen in reads.items() if 200 not in seen]
    assert unread == ["GET /api/v1/events/{event_id}/draw/"], "The world holds no draw back."
