from dataclasses import replace

from games.chance import Chance


def disguise(state, viewer):
    """Every timer that was running has run out and the reverse, on another match clock."""
    clock_ms = state.clock_ms(state.since_ms)

    def other(timer):
        ready = timer.left_ms(clock_ms) <= 0
        if state.open_clock:
            return replace(timer, duration_ms=10**7 if ready else 1)
        return replace(timer, flipped_ms=clock_ms if ready else clock_ms - timer.duration_ms - 1)

    check = state.last_check
    return replace(
        state,
        setup=replace(state.setup, chance=Chance("another seed")),
        timers=tuple(other(timer) for timer in state.timers),
        opened_ms=state.opened_ms + 54_321,
        last_check=check and replace(check, late_ms=2 * check.late_ms + (check.late_ms >= 0)),
    )
