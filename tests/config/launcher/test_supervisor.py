from config.launcher.supervisor import STEADY_AFTER_S, next_delay_s


def test_a_child_that_keeps_dying_is_restarted_ever_more_slowly_until_it_is_steady():
    delay_s, delays = None, []
    for _ in range(8):
        delay_s = next_delay_s(delay_s, lived_s=1)
        delays.append(delay_s)
    assert delays == [0, 0.5, 1, 2, 4, 8, 15, 15]
    assert next_delay_s(delay_s, lived_s=STEADY_AFTER_S) == 0
