import pytest

from games.chance import Chance
from games.contract import Setup
from games.options import PACE, Option, complete
from games.refusal import Refusal

SIZE = Option("size", "Size", ((1, "Small"), (5, "Large")), default=5)
TEAMS = Option("teams", "Teams", ((False, "No"), (True, "Yes")), default=False)
OFFERED = (PACE, SIZE, TEAMS)


def test_what_is_not_given_takes_its_default():
    assert complete(OFFERED, {"size": 1}) == {"pace": "standard", "size": 1, "teams": False}


@pytest.mark.parametrize(
    ("option", "given", "value"),
    [
        (SIZE, "1", 1),
        (SIZE, 1, 1),
        (TEAMS, "true", True),
        (TEAMS, True, True),
        (PACE, "FAST", "fast"),
    ],
)
def test_a_value_may_come_from_json_or_from_text(option, given, value):
    parsed = option.parse(given)
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize("given", [2, True, 1.0, None, [1], {}, ""])
def test_any_other_value_is_refused_with_the_choices(given):
    with pytest.raises(Refusal, match="'size' must be one of: 1, 5") as refused:
        complete(OFFERED, {"size": given})
    assert refused.value.code == "bad_option"


def test_an_unknown_option_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r"no option 'colour'.*pace, size, teams"):
        complete(OFFERED, {"colour": "red"})


def test_a_value_has_a_label():
    assert SIZE.label_of(5) == "Large"


@pytest.mark.parametrize(
    ("pace", "ms"), [("relaxed", 30_000), ("standard", 15_000), ("fast", 7_500)]
)
def test_pace_scales_a_decision_time(pace, ms):
    assert Setup(2, {"pace": pace}, Chance("")).paced(15_000) == ms
