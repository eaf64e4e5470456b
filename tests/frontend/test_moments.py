"""There is one way to show a moment, and it names the zone."""

import re
from datetime import UTC, datetime
from pathlib import Path

from django.template import Context, Template

import frontend
from tournaments.messages import Moment, Wording, moments_in, sentences
from tournaments.notices.words import spell

TEMPLATES = Path(frontend.__file__).parent / "templates"
NOON = datetime(2027, 7, 1, 12, tzinfo=UTC)
_AT = Wording("test.at", "At {start}.")


def test_no_page_writes_a_date_by_itself():
    """Django's administration gives all its times in UTC, and says so."""
    pages = (path for path in TEMPLATES.rglob("*.html") if path.parent.name != "admin")
    assert [path.name for path in pages if re.search(r"\|date\b", path.read_text())] == []


def test_a_page_without_scripts_writes_a_moment_as_a_letter_does():
    page = Template("{% when at %} {{ at|in_zone:'Europe/Lisbon' }}")
    shown = page.render(Context({"at": NOON}))
    for zone, hour in (("UTC", 12), ("Europe/Lisbon", 13)):
        expected = f"Thursday 1 July 2027 at {hour}:00 ({zone})"
        assert spell(Moment(int(NOON.timestamp() * 1000), zone), {}) == expected
        assert expected in shown


def test_the_moments_of_a_message_are_found_at_any_depth():
    moment = Moment(0, "UTC")
    assert list(moments_in(sentences("Hello.", _AT(start=moment)))) == [moment]
