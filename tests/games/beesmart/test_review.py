from games.contract import Frame
from games.review import Row, Who
from tests.games.beesmart.table import GAME, Table


class RecordedTable(Table):
    def __init__(self, seats):
        self.frames = []
        super().__init__(seats)

    def take(self, step):
        self.frames.append(Frame(len(self.frames) + 1, self.now_ms, *step))
        return super().take(step)


def test_the_review_names_the_best_tile_and_how_far_off_each_player_was():
    table = RecordedTable(2).roll_yellow().claim(1, "B5").claim(2, "B5").claim(2, "D2").wake()
    first_count = table.frames[-1].seq
    table.pass_swaps()
    table.play_round("A1", None)
    rounds, players = GAME.review(table.frames).sections
    assert rounds.rows == (
        Row((1, "Yellow", 6, "B5", (Who(1),)), first_count),
        Row((2, "Yellow", 6, "B5", "Nobody"), table.frames[-1].seq),
    )
    assert [row.cells for row in players.rows] == [(Who(1), 2, 1, 3, 0), (Who(2), 1, 0, 2, 1)]


def test_the_draws_cover_the_shuffle_and_every_roll():
    table = RecordedTable(2)
    table.play_round(None, None).pass_swaps()
    draws = GAME.review(table.wake().frames).draws
    assert [draw.stream for draw in draws] == ["tiles"] * 30 + ["die"] * 2
    chance = table.state.setup.chance
    assert all(chance.draw(d.stream, d.index, d.sides) == d.value for d in draws)
