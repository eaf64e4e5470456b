import pytest

from games.registry import all_games
from tests.games.playthrough import FOLDER, replay, transcript


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_game_has_a_playthrough(game):
    stored = list(FOLDER.glob(f"{game.key}-v{game.version}-*.jsonl"))
    assert stored, f"Record one with: python -m tests.games.playthrough {game.key}"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_rules_have_not_drifted(path):
    stored = path.read_text().splitlines()
    for number, (then, now) in enumerate(zip(stored, transcript(replay(stored)), strict=True), 1):
        assert now == then, f"The first difference is on line {number}."
