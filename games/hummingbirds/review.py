"""What the tubes were hiding: how early or late each check was, and how each timer was used."""

from collections.abc import Iterator, Sequence

from games.contract import Frame
from games.hummingbirds.garden import FLOWERS
from games.hummingbirds.state import Check, State
from games.hummingbirds.timers import (
    HEAD_START_STREAM,
    duration_stream,
    durations_ms,
    head_starts_ms,
)
from games.review import Draw, Review, Row, Section, Who


def review(frames: Sequence[Frame[State]]) -> Review:
    checked = [
        (frame, frame.state.last_check)
        for frame in frames
        if frame.state.last_check
        and any(item.facts["type"] in ("collected", "too_early") for item in frame.happened)
    ]
    checks = [check for _, check in checked]
    sections = (_players(frames[-1].state, checks), _timers(checks), _checks(checked))
    return Review(sections, tuple(_draws(frames)) if frames[0].state.open_clock else ())


def _players(final: State, checks: Sequence[Check]) -> Section:
    rows = []
    for seat in final.setup.starters:
        late = [check.late_ms for check in checks if check.seat == seat and check.late_ms >= 0]
        early = [-check.late_ms for check in checks if check.seat == seat and check.late_ms < 0]
        rows.append(Row((Who(seat), len(late), _mean(late), len(early), _mean(early))))
    return Section(
        "Sense of time",
        "On average, how long the nectar had been waiting when a check found it, "
        "and how long the timer still had to run when a check came too soon.",
        ("Player", "Collected", "Late by", "Too early", "Early by"),
        tuple(rows),
    )


def _timers(checks: Sequence[Check]) -> Section:
    rows = []
    for flower, colour in enumerate(FLOWERS):
        errors_ms = [check.late_ms for check in checks if check.flower == flower]
        waits_ms = [late_ms for late_ms in errors_ms if late_ms >= 0]
        cells = (_name(flower), _clock(colour.printed_ms), len(errors_ms), len(waits_ms))
        rows.append(Row((*cells, _mean(waits_ms))))
    return Section(
        "The timers",
        "A timer that has run out just waits, so a long wait is nectar that went to waste.",
        ("Flower", "Printed time", "Checked", "Collected", "Average wait"),
        tuple(rows),
    )


def _checks(checked: Sequence[tuple[Frame[State], Check]]) -> Section:
    rows = []
    for frame, check in checked:
        state = frame.state
        at_ms = state.clock_ms(frame.at_ms - state.opened_ms)
        error = f"{_seconds(abs(check.late_ms))} {'late' if check.late_ms >= 0 else 'too early'}"
        cells = (_clock(at_ms), Who(check.seat), _name(check.flower), error)
        rows.append(Row((*cells, state.score(check.seat)), frame.seq))
    return Section(
        "Every check",
        "Each check against the moment at which the timer ran out.",
        ("Time", "Player", "Flower", "Timing", "Score"),
        tuple(rows),
    )


def _draws(frames: Sequence[Frame[State]]) -> Iterator[Draw]:
    for flower, colour in enumerate(FLOWERS):
        possible = head_starts_ms(colour)
        head_start_ms = -frames[0].state.timers[flower].flipped_ms
        meaning = f"{_name(flower)} has a head start of {_seconds(head_start_ms)}"
        yield Draw(HEAD_START_STREAM, flower, len(possible), possible.index(head_start_ms), meaning)
    for flower, colour in enumerate(FLOWERS):
        possible = durations_ms(colour)
        for timer in dict.fromkeys(frame.state.timers[flower] for frame in frames):
            value = possible.index(timer.duration_ms)
            meaning = f"{_name(flower)} runs for {timer.duration_ms / 1000:.3f} s"
            yield Draw(duration_stream(flower), timer.flips, len(possible), value, meaning)


def _name(flower: int) -> str:
    """The flowers of one colour are numbered from the left."""
    colour = FLOWERS[flower]
    number = f" {flower - FLOWERS.index(colour) + 1}" if colour.timers > 1 else ""
    return colour.name.capitalize() + number


def _mean(times_ms: Sequence[int]) -> str:
    return _seconds(sum(times_ms) // len(times_ms)) if times_ms else "\N{EN DASH}"


def _seconds(time_ms: int) -> str:
    return f"{time_ms / 1000:.1f} s"


def _clock(time_ms: int) -> str:
    minutes, seconds = divmod(time_ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
