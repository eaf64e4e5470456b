import pytest

from tournaments.erasure.replacing import replace_names


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Al", "Al, Alice and Sal: also Al's. AL!", "X, Alice and Sal: also X's. X!"),
        ("Al", "Al Smith saw Al", "Al Smith saw X"),
        ("Will", "Will will play", "X will play"),
        ("ana", "@ana, Ana, banana, ana_b", "@X, X, banana, ana_b"),
        ("Zoë Müller", "ZOË  müller, Zoe\u0308 Mu\u0308ller", "X, X"),
        ("a.b (2)", "a.b (2), axb (2)", "X, axb (2)"),
        ("王小明", "王小明作弊了", "X作弊了"),
        ("明", "明天见, 明", "明天见, X"),
        ("राम", "राम, रामायण", "X, रामायण"),
        ("Bartholomew", "我看到bartholomew了", "我看到X了"),
    ],
)
def test_a_name_is_replaced_and_nothing_else(name, text, expected):
    assert replace_names(text, {name: "X"}, ["Al Smith"]) == expected


def test_the_longest_name_goes_whole_and_twice_is_as_once():
    names = dict.fromkeys(["Ana", "Ana Silva", "player"], "Former player")
    once = replace_names("Ana Silva and player", names)
    assert once == replace_names(once, names) == "Former player and Former player"
