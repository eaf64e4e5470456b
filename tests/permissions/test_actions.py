"""Staff actions check their right themselves, whichever route or command calls them."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

from tests.permissions import actions
from tests.permissions.rows import STAFF
from tests.tournaments.events.cup import SWISS, Cup, person, refused
from tests.tournaments.events.staff import staff_of
from tournaments import events
from tournaments.events.staff_actions import Action

DECLARED = {
    found
    for module in walk_packages(events.__path__, "tournaments.events.")
    if ".migrations" not in module.name
    for found in vars(import_module(module.name)).values()
    if isinstance(found, Action)
}


@pytest.mark.django_db
def test_every_action_refuses_before_it_looks_at_its_arguments():
    cup = Cup(SWISS)
    stranger, referee = person(), staff_of(cup)
    for action in DECLARED:
        if actions.who_may(action) == STAFF:
            assert refused(action, stranger, cup.id) == "not_referee", action.__name__
        else:
            assert refused(action, referee, cup.id) == "not_organizer", action.__name__


def test_the_lists_name_only_what_exists():
    assert {action.__name__ for action in DECLARED} > actions.REFEREES_MAY
    assert actions.TRIED_WITH.keys() <= actions.ROUTES.keys()
