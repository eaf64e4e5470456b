"""Records this release's stored site, which every later release must restore and verify:

    scripts/test -n0 tests/stored_sites/record.py

It writes RELEASE.zip, a backup, and RELEASE.json, what that held and showed. Neither is ever
edited, so it refuses to run once they exist. It is run as a test for the sake of the fixtures: a
throwaway database, and a clock that can be moved on by a season.
"""

import json
import tomllib
from datetime import UTC, datetime

from config.backups.saving import save_site
from tests.stored_sites import figures, released
from tests.stored_sites.story import Story
from tests.support.environment import TESTS
from tests.tournaments.events.refereeing import differences
from tournaments.core import clock

BEGINS = datetime(2025, 1, 6, 18, tzinfo=UTC)


def test_record(transactional_db, time, nudges, settings):
    release = tomllib.loads((TESTS.parent / "pyproject.toml").read_text())["project"]["version"]
    backup = released.FOLDER / f"{release}.zip"
    assert not backup.exists(), f"Release {release} has its stored site."
    settings.SECRET_KEY = "the key of a stored site, which guards nothing"
    time.jump(clock.to_ms(BEGINS) - clock.now_ms())

    facts = Story(time).tell()

    assert differences() == []
    facts |= {"figures": figures.read(), "migrations": released.migration_digests()}
    with backup.open("wb") as file:
        save_site(file)
    backup.with_suffix(".json").write_text(json.dumps(facts, indent=2) + "\n")
