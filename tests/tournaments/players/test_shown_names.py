import pytest

from tournaments.players.guests import create_guest


@pytest.mark.django_db
def test_a_name_that_is_only_shown_cannot_be_saved_on_the_player():
    guest = create_guest("Own").shown_as("Listed Child")
    assert str(guest) == "Listed Child"
    for fields in (None, ["name"]):
        with pytest.raises(ValueError, match="only shown"):
            guest.save(update_fields=fields)

    guest.save(update_fields=["ban_reason"])
    guest.refresh_from_db()
    guest.save()
    assert guest.name == "Own"
