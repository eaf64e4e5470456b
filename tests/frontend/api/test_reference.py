import re

import pytest
from django.contrib.staticfiles import finders
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from frontend.api.reference import SECTIONS, openapi
from tests.frontend.api.program import Program
from tests.tournaments.events.cup import person

pytestmark = pytest.mark.django_db


def test_the_schema_is_valid_openapi_made_without_a_warning(capsys):
    openapi.cache_clear()
    GENERATOR_STATS.reset()
    schema = Program().get("schema/").json()
    assert not GENERATOR_STATS, capsys.readouterr().err
    validate_schema(schema)
    assert "/api/v1/matches/{match_id}/actions/" in schema["paths"]


def test_every_operation_has_a_summary_of_its_own():
    operations = [one for path in openapi()["paths"].values() for one in path.values()]
    assert [one["operationId"] for one in operations if not one.get("summary")] == []
    summaries = [one["summary"] for one in operations]
    assert {one for one in summaries if summaries.count(one) > 1} == set()


def test_every_operation_is_in_a_section_and_can_name_a_method():
    operations = [one for path in openapi()["paths"].values() for one in path.values()]
    assert {tag for one in operations for tag in one["tags"]} == SECTIONS.keys()
    assert [one["operationId"] for one in operations if not one["operationId"].isidentifier()] == []


@pytest.mark.parametrize("route", ["guests/", "matches/", "events/"])
def test_the_example_that_the_page_offers_works(route):
    body = openapi()["paths"][f"/api/v1/{route}"]["post"]["requestBody"]
    (example,) = body["content"]["application/json"]["examples"].values()
    assert Program.of(person()).post(route, example["value"]).status_code == 201


def test_the_page_needs_only_this_sites_own_files(settings):
    page = Program().get("docs/").text
    files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page)
    assert any("swagger-ui-bundle" in one for one in files)
    assert all(finders.find(one.removeprefix(settings.STATIC_URL)) for one in files)
