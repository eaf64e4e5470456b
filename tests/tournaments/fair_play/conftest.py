import pytest

from tests.tournaments.fair_play.court import appoint


@pytest.fixture
def moderator():
    return appoint("mod")
