import json

import pytest

from tests.tournaments.events.cup import person
from tournaments.core import clock
from tournaments.messages import Message, Moment, Person, Wording, from_json, sentences, to_json
from tournaments.notices.models import Notice
from tournaments.notices.words import in_words
from tournaments.players.accounts import rename_player

BEAT = Wording("test.beat", "{winners} beat {losers:list}, and came {place:ordinal}.")
WINS = Wording("test.wins", "{count} win since {when}.", "{count} wins since {when}.")
NEW_YEAR = Moment(1_798_761_600_000, "America/New_York")


def test_a_message_survives_being_stored():
    beat = BEAT(winners=(Person(1, "cup"), Person(2)), losers=("{x}",), place=1)
    message = sentences(beat, None, "", WINS(count=2, when=NEW_YEAR))
    assert from_json(json.loads(json.dumps(to_json(message)))) == message


def test_counts_and_times_are_put_into_words():
    assert in_words(WINS(count=count, when=NEW_YEAR) for count in (1, 2)) == [
        "1 win since Thursday 31 December 2026 at 19:00 (America/New York).",
        "2 wins since Thursday 31 December 2026 at 19:00 (America/New York).",
    ]


def test_people_are_read_under_the_names_of_today(db, django_assert_num_queries):
    ana, ben = person("Ana"), person("Ben")
    team, others = (Person(ana.pk), Person(ben.pk)), ("{place}", "Cy", Person(0))
    message = BEAT(winners=team, losers=others, place=22)
    Notice.objects.create(player=ana, message=message, expires_at=clock.now())
    rename_player(ben, "Benjamin")
    stored = Notice.objects.get().message
    with django_assert_num_queries(1):
        texts = in_words([stored] * 3)
    assert texts == ["Ana & Benjamin beat {place}, Cy and someone, and came 22nd."] * 3


def test_a_mistake_fails_before_anything_is_stored():
    with pytest.raises(TypeError, match="needs count"):
        WINS(when=NEW_YEAR)
    with pytest.raises(TypeError, match="cannot hold a object"):
        to_json(WINS(count=1, when=object()))
    with pytest.raises(ValueError, match="Two messages"):
        Wording("test.wins", "Other words")


def test_a_message_that_no_module_declares_any_longer_can_still_be_listed():
    assert in_words([Message("gone", {})]) == ["This message is too old to be shown."]
