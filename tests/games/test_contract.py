"""What must hold for every registered game, table size and combination of options."""

import importlib
import itertools
import json
import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.bots import LEVELS, chance_for_bot
from games.chance import Chance
from games.contract import Frame, Happening, Moment
from games.refusal import Refusal
from games.registry import all_games
from games.review import Who
from games.simulation import perceive
from tests.games.harness import (
    Command,
    Match,
    Mishaps,
    every_table,
    play_on,
    ready_to_send,
    shown_to,
)

TABLES = list(every_table())
REFEREES_HAPPENINGS = {
    *("joined", "arrived", "started", "paused", "resumed", "away"),
    *("back", "timed_out", "left", "capped", "finished", "abandoned"),
}

each_table = pytest.mark.parametrize("table", TABLES, ids=str)
each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)


@cache
def matches_at(table):
    """One whole match, and one with lapses, leavers, absent seats and perhaps a cap."""
    seed = f"secret-seed-of-{table}"
    calm = play_on(Match(table, table.setup(seed)), Mishaps())
    dice = random.Random(seed)
    absent_sides = dice.sample(table.sides, dice.randint(0, len(table.sides) - 2))
    setup = table.setup(f"{seed}-again", itertools.chain(*absent_sides))
    cap_at, *leave_at = dice.sample(range(1, len(calm.frames)), 3)
    mishaps = Mishaps(0.15, tuple(leave_at[: dice.randint(0, 2)]), dice.choice((cap_at, None)))
    return calm, play_on(Match(table, setup), mishaps)


def moments(table, count):
    """Each match as it stood at its first frame, and at `count` more while it was running."""
    dice = random.Random(f"{table}/{count}")
    for match in matches_at(table):
        running = range(1, len(match.frames))
        for seq in (1, *dice.sample(running, min(count, len(running)))):
            yield match.until(seq)


def decisions(table, count):
    for match in moments(table, count):
        for ask in match.game.asks(match.state):
            yield match, ask


def act(match, ask, action, state=None):
    now_ms = max(match.frames[-1].at_ms, ask.since_ms)
    return match.game.act(state or match.state, ask.seat, action, Moment(now_ms, now_ms))


def replayed(match):
    again = Match(match.table, match.setup)
    for command in match.commands:
        again.do(replace(command, action=json.loads(json.dumps(command.action))))
    return again


def refusal_of(match, ask, action, state=None):
    try:
        act(match, ask, action, state)
    except Refusal as refusal:
        return refusal.code, refusal.message
    return None


@each_table
def test_random_play_ends_with_a_score_for_every_seat(table):
    calm, _ = matches = matches_at(table)
    assert table.game.is_over(calm.state)
    assert table.game.asks(calm.state) == ()
    assert table.game.alarm(calm.state) is None
    for match in matches:
        assert [type(score) for score in table.game.scores(match.state)] == [int] * table.seats
        assert len(table.game.merits(match.state)) == table.seats


@each_table
def test_only_seats_that_play_are_asked_and_only_they_have_moves(table):
    for match in moments(table, 30):
        asks = match.game.asks(match.state)
        asked = sorted(ask.seat for ask in asks)
        assert asked == [seat for seat in match.viewers[1:] if match.game.legal(match.state, seat)]
        assert match.gone.isdisjoint(asked)
        assert all(ask.since_ms < ask.deadline_ms for ask in asks)


@each_table
def test_anyone_may_leave_at_any_time(table):
    for match in moments(table, 4):
        for seat in set(match.setup.starters) - match.gone:
            left = match.until(len(match.frames))
            left.do(Command("leave", match.frames[-1].at_ms, seat))
            asks = left.game.asks(left.state)
            assert left.finished or asks or left.game.alarm(left.state)
            assert left.finished or seat not in [ask.seat for ask in asks]


@each_table
def test_a_cap_ends_the_match_within_a_lap(table):
    for match in moments(table, 2):
        capped_at = len(match.frames)
        play_on(match, Mishaps(irregular=0.1, cap_at=capped_at))
        assert len(match.frames) - capped_at <= 10 * table.seats


@each_table
def test_every_listed_action_is_accepted_and_leaves_the_old_state_alone(table):
    dice = random.Random(0)
    for match, ask in decisions(table, 5):
        before = repr(match.state)
        for listed in match.game.legal(match.state, ask.seat):
            assert act(match, ask, ready_to_send(listed, dice)).state != match.state
        assert repr(match.state) == before


TEXT = st.text("a1 \0\ud800é", max_size=3)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(-2, 40) | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)


@cache
def kinds_of_action(game):
    """One decision for each shape of action that was played, so that rare shapes get their turn."""
    found = {}
    for match in matches_at(next(table for table in reversed(TABLES) if table.game is game)):
        for seq, command in enumerate(match.commands, 1):
            if command.action:
                found[command.action["type"], *sorted(command.action)] = match, seq, command
    return [(match.until(seq), command) for match, seq, command in found.values()]


@each_game
@settings(
    max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(data=st.data())
def test_a_malformed_action_only_ever_raises_a_refusal(game, data):
    kinds = kinds_of_action(game)
    match, command = kinds[data.draw(st.integers(0, len(kinds) - 1))]
    keys = st.sampled_from(sorted(command.action))
    dropped = data.draw(st.sets(keys, max_size=1))
    action = {key: value for key, value in command.action.items() if key not in dropped}
    action |= data.draw(st.dictionaries(keys | TEXT, JSON, max_size=2))
    try:
        step = replace(command, action=action).apply(game, match.state)
    except Refusal as refusal:
        code, message = refusal.code, refusal.message
    else:
        listed = game.legal(match.state, command.seat)
        assert action in listed or {"type": action["type"]} in listed
        json.dumps(game.view(step.state, command.seat), allow_nan=False)
        return
    assert code.isidentifier()
    assert message.endswith(".")


@each_table
def test_replaying_the_commands_gives_the_same_states(table):
    _, match = matches_at(table)
    assert replayed(match).frames == match.frames


@each_table
def test_all_that_goes_out_is_json_without_the_seed(table):
    for match in (*moments(table, 8), *matches_at(table)):
        out = [shown_to(match.game, match.state, viewer) for viewer in match.viewers]
        out.append(match.game.reveal(match.state, match.frames[-1].at_ms))
        if match.finished:
            happened = [item.facts for frame in match.frames for item in frame.happened]
            assert REFEREES_HAPPENINGS.isdisjoint(facts["type"] for facts in happened)
            out.append(happened)
        text = json.dumps(out, allow_nan=False)
        assert match.setup.chance.seed not in text
        assert not has_key_that_is_not_text(out)


def has_key_that_is_not_text(value):
    """A number as a key would reach a bot as a number, and everyone else as a string."""
    if isinstance(value, dict):
        keys_are_text = all(isinstance(key, str) for key in value)
        return not keys_are_text or has_key_that_is_not_text(list(value.values()))
    return isinstance(value, list | tuple) and any(map(has_key_that_is_not_text, value))


@each_table
def test_a_turn_name_is_never_used_again(table):
    for match in matches_at(table):
        for viewer in match.viewers:
            names = [match.game.turn(frame.state, viewer) for frame in match.frames]
            in_order = [name for name, _ in itertools.groupby(names)]
            assert len(in_order) == len(set(in_order))
            answered = [
                name
                for name, command in zip(names, match.commands, strict=False)
                if command.seat == viewer and command.call in ("act", "lapse")
            ]
            assert len(answered) == len(set(answered))


@each_table
def test_states_that_differ_only_in_secrets_look_the_same(table):
    package = type(table.game).__module__.split(".")[1]
    disguise = importlib.import_module(f"tests.games.{package}.secrets").disguise
    for match in moments(table, 12):
        game, state = match.game, match.state
        for viewer in match.viewers:
            disguised = disguise(state, viewer)
            assert disguised != state
            assert shown_to(game, disguised, viewer) == shown_to(game, state, viewer)
        for ask in game.asks(state):
            disguised = disguise(state, ask.seat)
            for action in actions_to_try(match):
                assert refusal_of(match, ask, action, disguised) == refusal_of(match, ask, action)


def actions_to_try(match):
    """The latest actions by anyone, of which some are legal now and some are not."""
    return [{}, *(command.action for command in match.commands[-3:] if command.action)]


@each_table
def test_every_bot_chooses_legally_in_time_and_the_same_way_twice(table):
    for match, ask in decisions(table, 2):
        perception = perceive(match.game, match.state, ask, match.memories(ask.seat))
        chance = chance_for_bot(match.setup.chance, ask.seat)
        for level in LEVELS:
            choice = match.game.bots[level](perception, chance)
            assert choice == match.game.bots[level](perception, chance)
            assert type(choice.delay_ms) is int
            assert 0 <= choice.delay_ms <= ask.deadline_ms - ask.since_ms
            assert refusal_of(match, ask, json.loads(json.dumps(choice.action))) is None


def checked_review(match):
    last = match.frames[-1]
    ending = Frame(last.seq + 1, last.at_ms, last.state, (Happening.public("finished"),))
    review = match.game.review([*match.frames, ending])
    for section in review.sections:
        for row in section.rows:
            assert len(row.cells) == len(section.columns)
            assert row.seq is None or 1 <= row.seq <= ending.seq
            assert all(cell.seat in match.viewers for cell in row.cells if isinstance(cell, Who))
    for draw in review.draws:
        assert draw.value == match.setup.chance.draw(draw.stream, draw.index, draw.sides)
    return review


@each_table
def test_a_match_cut_short_has_a_review(table):
    _, match = matches_at(table)
    for seq in (1, 2, 3, 20):
        assert checked_review(match.until(seq)).sections


@each_game
def test_the_review_of_a_whole_match_lists_every_draw_once(game, monkeypatch):
    drawn = set()
    draw = Chance.draw

    def watched(chance, stream, index, sides):
        drawn.add((stream, index, sides))
        return draw(chance, stream, index, sides)

    tables = [table for table in TABLES if table.game is game]
    for calm, stormy in map(matches_at, (tables[0], tables[-1])):
        drawn.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Chance, "draw", watched)
            replayed(calm)
        listed = [(draw.stream, draw.index, draw.sides) for draw in checked_review(calm).draws]
        assert sorted(listed) == sorted(drawn)
        checked_review(stormy)
