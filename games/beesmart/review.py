"""After the match: where the best tile was each round, and who found it."""

from collections.abc import Iterator, Sequence

from games.beesmart.meadow import COLOURS, FLOWERS, Meadow, tile_name
from games.beesmart.state import DIE_STREAM, TILES_STREAM, Count, State
from games.contract import Frame, Happening
from games.review import Draw, Review, Row, Section, Who


def review(frames: Sequence[Frame[State]]) -> Review:
    counted = [
        (frame, frame.state.count) for frame, _ in _each("counted", frames) if frame.state.count
    ]
    rounds = Section(
        title="The best tile each round",
        note="Columns are A to F from the left, and rows 1 to 5 from the top.",
        columns=("Round", "Colour", "Most matches", "Where", "Found by"),
        rows=tuple(_round_row(frame, count) for frame, count in counted),
    )
    beaten = [happening.only_seat for _, happening in _each("displaced", frames)]
    players = Section(
        title="How each bee did",
        note="Matches short adds up how far each of a player's tiles was from the round's best.",
        columns=("Player", "Bees placed", "On a best tile", "Matches short", "Close races lost"),
        rows=tuple(
            _player_row(seat, [count for _, count in counted], beaten.count(seat))
            for seat in frames[0].state.setup.starters
        ),
    )
    return Review((rounds, players), (*_shuffle_draws(frames[0].state.meadow), *_die_draws(frames)))


def _each(kind: str, frames: Sequence[Frame[State]]) -> Iterator[tuple[Frame[State], Happening]]:
    for frame in frames:
        for happening in frame.happened:
            if happening.facts["type"] == kind:
                yield frame, happening


def _round_row(frame: Frame[State], count: Count) -> Row:
    finders = tuple(Who(award.seat) for award in count.awards if award.tile in count.best_tiles)
    where = ", ".join(tile_name(tile) for tile in count.best_tiles)
    colour = str(frame.state.colour).capitalize()
    cells = (frame.state.round, colour, count.best_matches, where, finders or "Nobody")
    return Row(cells, frame.seq)


def _player_row(seat: int, counts: Sequence[Count], races_lost: int) -> Row:
    short = [
        count.best_matches - len(award.matches)
        for count in counts
        for award in count.awards
        if award.seat == seat
    ]
    return Row((Who(seat), len(short), short.count(0), sum(short), races_lost))


def _shuffle_draws(meadow: Meadow) -> Iterator[Draw]:
    left = list(FLOWERS)
    for tile, flower in enumerate(meadow):
        meaning = f"{tile_name(tile)}: {flower[0]} petals, {flower[1]} centre"
        yield Draw(TILES_STREAM, tile, len(left), left.index(flower), meaning)
        left.remove(flower)


def _die_draws(frames: Sequence[Frame[State]]) -> Iterator[Draw]:
    for _, rolled in _each("rolled", frames):
        number, colour = rolled.facts["round"], rolled.facts["colour"]
        meaning = f"Round {number}: {colour}"
        yield Draw(DIE_STREAM, number - 1, len(COLOURS), COLOURS.index(colour), meaning)
