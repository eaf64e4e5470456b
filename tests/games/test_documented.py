"""A bot's author has only docs/programming/games/ to go by."""

import random
import re

import pytest

from games.registry import all_games
from tests.support.environment import TESTS
from tests.tournaments.matches.referee.table import Table

CASES = [
    (game.key, {option.key: value})
    for game in all_games()
    for option in game.options
    for value, _ in option.choices
    if option.key != "pace" or value == "standard"
]


def words_in(shown):
    """Every key at any depth, and every `type`."""
    if isinstance(shown, dict):
        yield from (key for key in shown if key != "type")
        if "type" in shown:
            yield shown["type"]
        shown = list(shown.values())
    if isinstance(shown, list | tuple):
        for inner in shown:
            yield from words_in(inner)


@pytest.mark.parametrize(("game", "options"), CASES)
def test_a_games_page_names_all_that_its_views_and_actions_hold(game, options):
    table, chance, met = Table(game, "pppp", **options), random.Random(1), set()
    for _ in range(150):
        table.wait_until(lambda: table.asked or table.state.ending)
        if table.state.ending:
            break
        message = table.message(table.asked[0])
        met.update(words_in([message["view"], message["legal"]]))
        ready = [action for action in message["legal"] if action != {"type": "swap"}]
        table.act(table.asked[0], chance.choice(ready))
    page = (TESTS.parent / "docs/programming/games" / f"{game}.md").read_text()
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", page))))
    assert len(met) > 10
    assert met - named == set()
