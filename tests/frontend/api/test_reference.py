import re

import pytest
from django.contrib.staticfiles import finders
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from frontend.api.reference import openapi
from tests.frontend.api.program import Program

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


def test_the_page_needs_only_this_sites_own_files(settings):
    page = Program().get("docs/").text
    files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page)
    assert any("swagger-ui-bundle" in one for one in files)
    assert all(finders.find(one.removeprefix(settings.STATIC_URL)) for one in files)
