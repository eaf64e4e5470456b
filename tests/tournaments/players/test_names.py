import pytest

from games.refusal import Refusal
from tournaments.players.accounts import rename_player
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY, adopt_guest, player_of_user
from tournaments.players.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800"])
def test_a_name_that_prints_as_nothing_is_refused(name):
    with pytest.raises(Refusal, match="Give a name"):
        create_guest(name)


def test_an_account_cannot_take_anothers_name_by_renaming_or_as_a_guest():
    olive = player_of_user(User.objects.create_user("olive"))
    mallory = User.objects.create_user("mallory")
    adopt_guest(mallory, {GUEST_KEY: create_guest("Olive").pk})
    assert player_of_user(mallory).name == "mallory"
    with pytest.raises(Refusal, match="Another account"):
        rename_player(player_of_user(mallory), "OLIVE")
    rename_player(olive, "Olive")
