# ruff: noqa: RUF001
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from games.refusal import Refusal
from tests.support.racing import race
from tests.support.rated import members
from tests.tournaments.events.cup import Cup
from tournaments.entrant_lists.reading import read_entrants
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.entrants.entering import join_event
from tournaments.events.actions.entrants.import_plan import plan_import
from tournaments.events.models import EntryPlayer
from tournaments.players.accounts import delete_player, rename_player
from tournaments.players.bot_accounts import create_bot
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY, adopt_guest, player_of_user
from tournaments.players.lookalikes import key_numbers, same_name
from tournaments.players.models import Player, User
from tournaments.players.names import clean_name

pytestmark = pytest.mark.django_db

ALIKE = [
    ("Ana", "Ana\U000e0100"),
    ("Ana", "A\u200dn\u180ba\u17b5"),
    ("Ana Li", "ana\u2800LI"),
    ("Anna", "\u0410nn\u0430"),  # Cyrillic
    ("Anna", "\u0430NNA"),
    ("Coco", "\u0421\u043e\u0441\u043e"),
    ("Мария", "\u041ca\u0440\u0438\u044f"),
    ("Мария", "\u041c\u0410\u0420\u0418\u042f"),
    ("Nina", "\u039dina"),  # Greek
    ("Νίκος", "\u039d\u038a\u039a\u039f\u03a3"),
    ("Zoë", "Zo\u0451"),
    ("José", "Jose\u0301\u0301"),
    ("Dot", "\U0001d403\U0001d428\U0001d42d"),
    ("Alice", "AIice"),
    ("Ian", "lan"),
    ("Ian", "IAN"),
    ("BOB", "B0B"),
    ("İpek", "ipek"),
    ("O'Neil", "O\u2019Neil"),
    ("Jean-Luc", "Jean\u2010Luc"),
    ("Đan", "\u00d0an"),
    ("❤", "❤\ufe0f"),
]
DIFFERENT = [
    ("José", "Jose"),
    ("Ian", "Lan"),
    ("Ali", "All"),
    ("ALI", "All"),
    ("Arnie", "Amie"),
    ("Can", "Çan"),
    ("Dan", "Đan"),
    ("Søren", "Soren"),
    ("Dũng", "Dung"),
    ("Anna", "Анна"),
    ("Лида", "Аида"),
    ("Белла", "Велла"),
    ("עידו", "עידן"),
    ("राम", "रमा"),
    ("Player 1", "Player 11"),
    ("🐝", "🐞"),
]


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u2800 \u2800", "\U000e0100", "\ufe0f", "\u034f", "\u17b4", "\u0301", "\U0001d159"],
)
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


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_names_that_print_alike_are_one(one, other):
    assert same_name(one, other)
    assert same_name(other, one)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_names_stay_two(one, other):
    assert not same_name(one, other)


@pytest.mark.parametrize(
    "name",
    [
        "Siobhán O\u2019Brien",
        "Nguyễn Thị Đào",
        "علی\u200cرضا",
        "श्रीलक्ष्\u200dमी",
        "葛\U000e0100城 太郎",
        "สมชาย",
        "👩\u200d👩\u200d👧 ❤\ufe0f",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_real_names_pass_as_they_are(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name", ["Former player", "F\u043ermer  PLAYER 2", "Retired bot", "Daisy", "d\u0430isy 3"]
)
def test_nobody_takes_a_name_that_the_site_uses(name):
    (ann,) = members("ann")
    for take in (
        lambda: create_guest(name),
        lambda: rename_player(create_guest(), name),
        lambda: rename_player(ann, name),
        lambda: create_bot(ann, name),
    ):
        with pytest.raises(Refusal, match="hoose another"):
            take()


def test_accounts_and_bots_are_told_apart_by_name_and_by_username():
    ann, bob = members("ann", "bob")
    rename_player(ann, "Лида")
    buzz, _ = create_bot(ann, "Buzz")
    for name in ("\u0430nn", "ЛИДА\ufe00", "\u0412uzz"):
        for take in (rename_player, create_bot):
            with pytest.raises(Refusal, match="is taken"):
                take(bob, name)
    rename_player(bob, "Аида")
    rename_player(ann, "Dot")
    delete_player(buzz)
    rename_player(bob, "Лида")
    assert create_bot(bob, "Buzz")[0].name == "Buzz"


@pytest.mark.django_db(transaction=True)
def test_of_those_who_want_one_name_at_once_one_gets_it():
    ann, bob, cy = members("ann", "bob", "cy")

    def wins(take, player, name):
        try:
            take(player, name)
        except Refusal:
            return False
        return True

    assert sorted(
        race(
            lambda: wins(rename_player, ann, "Dot"),
            lambda: wins(rename_player, bob, "D\u043et"),
            lambda: wins(create_bot, cy, "DOT"),
        )
    ) == [False, False, True]


def test_an_event_has_no_two_names_that_print_alike():
    cup, (account,) = Cup(), members("\u0410na")
    add_entrant(cup.organizer, cup.id, "Ana")
    with pytest.raises(Refusal, match="already called"):
        add_entrant(cup.organizer, cup.id, "Ana\U000e0100")
    with pytest.raises(Refusal, match="already called"):
        join_event(create_guest(), cup.id, name="An\u0430")
    join_event(account, cup.id)
    assert EntryPlayer.objects.get(player=account).name == "\u0410na (2)"


def test_an_import_keeps_every_real_name_and_says_which_lines_print_alike():
    cup = Cup()
    add_entrant(cup.organizer, cup.id, "Eva")
    kept = ["Ian", "Lan", "Ali", "Ail", "José", "Jose", "Лида", "Аида", "Daisy", "Holly"]
    plan = plan_import(
        cup.organizer, cup.event, read_entrants("\n".join([*kept, "\u0410li", "\u0415va"]))
    )
    assert [one.name for (one,) in plan.teams] == kept
    assert [verdict.outcome for verdict in plan.verdicts[:2]] == ["duplicate", "entered"]
    assert "looks the same as line 3" in plan.verdicts[0].message


def test_stored_names_that_are_now_one_still_work():
    cup, (ann, bob, cy) = Cup(), members("ann", "bob", "cy")
    for player, name in ((ann, "Dot"), (bob, "Dot\U000e0100")):
        join_event(player, cup.id)
        Player.objects.filter(pk=player.pk).update(name=name, name_keys=[])
        EntryPlayer.objects.filter(player=player).update(name=name, folded_name=name.lower())
    migration = import_module("tournaments.players.migrations.0006_name_keys")
    migration.store_name_keys(apps, connection.schema_editor())

    rename_player(bob, "Dot\U000e0100")
    with pytest.raises(Refusal, match="is taken"):
        rename_player(cy, "dot")
    Player.objects.filter(pk=cy.pk).update(name="Dot")
    join_event(Player.objects.get(pk=cy.pk), cup.id)
    assert EntryPlayer.objects.get(player=cy).name == "Dot (2)"


def test_the_stored_keys_have_not_changed():
    """If a library's new table changes this, store every account's keys again in a migration."""
    letters = [chr(code) for code in range(0x21, 0x530)]
    assert sum(key_numbers(*letters)) == -257772306951874948631
