"""A list gives the right names or a question, and never other names."""

import pytest

from games.refusal import Refusal
from tournaments.entrant_lists.choices import Choices, Role
from tournaments.entrant_lists.reading import read_entrants, read_list

BOTH = ["Ana Silva", "Bo King"]
FORMS = "03/01/2027 18:04:11,a@example.org,Ana Silva\n03/01/2027 19:20:45,b@example.org,Bo King"
MICROSOFT = (
    "1,1/3/27 18:04:11,1/3/27 18:05:02,{0},Ana Silva\n2,1/3/27 19:20:45,1/3/27 19:21:30,{1},Bo King"
)


def names(source, **choices):
    return [one.name for one in read_entrants(source, Choices(**choices)).entrants]


@pytest.mark.parametrize(
    "headings",
    [
        "Timestamp,Email Address,What is your child's full name?",
        "Marca temporal,Dirección de correo electrónico,Nombre y apellidos",
        "Zeitstempel,E-Mail-Adresse,Vor- und Nachname des Kindes",
        "Horodateur,Adresse e-mail,Nom et prénom de l'élève",
        "Carimbo de data/hora,Endereço de e-mail,Nome completo",
        "Informazioni cronologiche,Indirizzo email,Nome e cognome",
        "Tijdstempel,E-mailadres,Naam deelnemer",
        "Sygnatura czasowa,Adres e-mail,Imię i nazwisko",
        "Časová značka,E-mailová adresa,Jméno a příjmení",
        "Tidstämpel,E-postadress,För- och efternamn",
        "Zaman damgası,E-posta Adresi,Adı Soyadı",  # noqa: RUF001
        "Отметка времени,Адрес электронной почты,ФИО",
    ],
)
def test_forms_in_many_languages(headings):
    found = read_entrants(f"{headings}\n{FORMS}")
    assert [(one.name, one.email[0]) for one in found.entrants] == list(
        zip(BOTH, "ab", strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        FORMS,
        "ID,Start time,Completion time,Email,Name,Name2\n"
        + MICROSOFT.format("anonymous,", "anonymous,"),
        "ID,Start time,Completion time,Email,Name,Your name\n"
        + MICROSOFT.format("m@example.org,Maria Silva", "t@example.org,Tom King"),
        "Full name,First name\nAna Silva,Ana\nBo King,Bo",
        "Name,Surname\nAna Silva,Silva\nBo King,King",
        "First name,Last name\nAna Silva,Silva\nBo,Bo King",
        "Name;Vorname\nSilva;Ana\nKing;Bo",
        "Nombre,Apellidos\nAna,Silva\nBo,King",
        "Student,Name (parent)\nAna Silva,Maria Silva\nBo King,Tom King",
        "Parent/guardian name,School name,Pupil\nEva Silva,Elm,Ana Silva\nTom King,Oak,Bo King",
        "Your name,Child's name\nMaria Silva,Ana Silva\nTom King,Bo King",
        "Parent first name,Parent surname,First name,Surname\nEva,Sá,Ana,Silva\nTom,Orr,Bo,King",
        "Child,Member\nAna Silva,yes\nBo King,no",
        "Student ID,Student\nS1001,Ana Silva\nS1002,Bo King",
        "Parent,,Child,\nName,Phone,Name,Age\nEva Silva,0770,Ana Silva,9\nTom King,0771,Bo King,8",
        "Games on Thursday\nBring a pen\n1. Ana Silva\n2. Bo King",
        "Hi Sam,\nHere is our list:\nAna Silva\nBo King\n\nThanks,\nJo",
        "Riverside Chess Club\nAna Silva\nBo King",
        "Ana Silva - 5B\nBo King - 3A",
        "Name,Colour\nAna Silva,Dark blue\nBo King,Light green",
        "Name,Class\ne.g. Jo Bloggs,5B\nAna Silva,5B\nBo King,3A",
        "Name\nAna Silva\nBo King\n\nPrinted by J Smith",
        "Ana Silva\nBo King\nFortsetzung folgt morgen",
        "Name,Age\nAna Silva,9\nBo King,8\n\nStaff name,Mobile\nJo Orr,0770",
        "Ana Silva - paid\nBo King - paid",
        "Ana Silva (1850)\nBo King (1420)",
        "1 Ana Silva 1850\n2 Bo King 1420",
        "- [x] Ana Silva\n- [ ] Bo King",
        "Name,Are you coming?\nAna Silva,Yes\nCy Orr,No\nBo King,Maybe",
        "#,Name,Status\ne.g.,Jo Bloggs,\n1,Ana Silva,\n2,Cy Orr,Withdrawn\n3,Bo King,Paid",
        "Name,Quiz\nClass average,7\nAna Silva,9\nBo King,5",
        "Ana Silva: 1850\nBo King: 1420",
        "Ana Silva 07700 900123\nBo King 07700 900456",
        "Name        Rating   Club\nAna Silva   1850     Elm\nBo King     1420     Oak",
        "Full  name\nAna  Silva\nBo  King",
        "Year 4 (1)\nAna Silva\nU12\nBo King\nCan't make it:\nCy Orr",
        "```\nName\n**Ana Silva**\nBo King\n```",
        "Full name,First name\nAna Silva,Annie\nBo King,Bobby",
        "Ana Silva,no email\nBo King,b@example.org",
        "Ana Silva,tbc\nBo King,1",
        "Ana Silva,Member\nBo King,Member",
        "yes\tAna Silva\t3B\t+44 7700 900123\nno\tBo King\t4A\t+44 7700 900456",
        "Ana Silva;12 High Street\nBo King;4 Mill Road",
    ],
)
def test_only_the_entrants_names_are_names(text):
    assert names(text) == BOTH


def test_last_initials_tell_namesakes_apart():
    assert names("First Name,Last Initial\nAna,S\nAna,K.\nNa,Y") == ["Ana S", "Ana K.", "Na Y"]


def test_a_namesake_is_flagged_and_a_tick_enters_them():
    text = "Name,Email\nAna Silva,a@example.org\nAna Silva,b@example.org"
    assert "tick this line" in read_entrants(text).problems[0].message
    assert "“4B”" in read_entrants("Name,Class\nAna,3A\nAna,4B").problems[0].message
    assert names(text, tick=frozenset({3})) == ["Ana Silva", "Ana Silva (2)"]
    assert names(text, untick=frozenset({2})) == []
    assert names(text, untick=frozenset({2}), tick=frozenset({3})) == ["Ana Silva"]


@pytest.mark.parametrize(
    "text", ["Name\nSilva, Ana\nKing, Bo", "Name,Seed\nSilva, Ana,1\nKing, Bo,2"]
)
def test_a_comma_in_a_name_splits_nothing(text):
    assert names(text) == ["Silva, Ana", "King, Bo"]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Silva,Ana\nKing,Bo", "last_name first_name"),
        (
            "Maria Silva,m@example.org,Ana Silva\nTom King,t@example.org,Bo King",
            "ignore email name",
        ),
        (f"Kuupäev,Aadress,Kes mängib?\n{FORMS}", "ignore email name"),
        ("Parent name,Who is playing?\nMaria Silva,Ana Silva\nTom King,Bo King", "ignore name"),
        ("Name,Who is playing?\nMaria Silva,Ana Silva\nTom King,Bo King", "ignore name"),
        ("Name,Player\nMaria Silva,Ana Silva\nTom King,Bo King", "ignore name"),
        ("First name,Teulu\nAna,Silva\nBo,King", "first_name last_name"),
        ("Player 1,Player 2\nAna Silva,Bo King", "name name"),
        ("First child's name,Second child's name\nAna Silva,Bo King", "name name"),
        ("Ana Silva\t9\nBo King\t11", "name"),
        ("Ana Silva\t2015\nBo King\t2016", "name"),
        ("Name,Seed\nAna Silva,1850\nBo King,1420", "name rating"),
    ],
)
def test_an_unsure_guess_enters_nobody_until_the_columns_are_chosen(text, columns):
    with pytest.raises(Refusal) as refused:
        read_entrants(text)
    assert (refused.value.code, refused.value.choice) == ("list_unclear", "columns")
    assert names(text, columns=tuple(map(Role, columns.split()))) == BOTH


@pytest.mark.parametrize("heading", ["", "Name\tElo\n", "Players\n"])
def test_ratings_seed_the_strongest_first(heading):
    found = read_entrants(f"{heading}Bo King\t1420\nAna Silva\t1.85E+03\nCy Orr\t\nDi Fox\t1,600")
    assert [one.seed for one in found.entrants] == [3, 1, None, 2]


@pytest.mark.parametrize(
    "line",
    [
        *("Waiting list:", "Reserves", "Warteliste", "Group B", "--- Juniors ---", "Girls"),
        *("Total: 7", "7 players", "Gesamt 7", "# ask Tom", "Updated: Monday", "TBC", "Name"),
        *("03/01/2027 18:04", "12 March", "yes", "07700 900123", "42", "~Cy Orr~"),
    ],
)
def test_a_line_that_is_nobody_is_flagged_and_can_be_ticked(line):
    text = f"Full name\nAna Silva\n{line}\nBo King"
    assert names(text) == BOTH
    assert [(one.line, one.cause) for one in read_entrants(text).problems] == [(3, "unticked")]
    assert len(names(text, tick=frozenset({3}))) == 3


@pytest.mark.parametrize(
    "name",
    [
        "Gary Player",
        "Nick",
        "Adi",
        "Son",
        "Player 1",
        "Sum Ting",
        "April May",
        "Lois Lane",
        "Will Smith Jr.",
        "Thank Ly",
        "Sim",
        "X",
        "You Li",
        "50 Cent",
    ],
)
def test_a_name_that_sounds_like_something_else_is_a_name(name):
    assert names(f"{name}\nAna Silva\nBo King") == [name, *BOTH]
    assert names(f"Ana Silva\n{name}\nBo King") == ["Ana Silva", name, "Bo King"]


FOUR = ["Ana Silva", "Bo King", "Luca de Rossi", "Di Fox"]


@pytest.mark.parametrize(
    ("first", "after"),
    [
        ("Họ và tên", ""),
        ("Jina", ""),
        ("LUNCHTIME CHESS", ""),
        ("Spring Knockout\n", ""),
        ("Spring Knockout", ",5B"),
        ("Nama Siswa,Kelas", ",5B"),
    ],
)
def test_a_first_line_that_is_unlike_the_rest_is_asked_about(first, after):
    text = "\n".join([first, *(name + after for name in FOUR)])
    reading = read_list(text)
    assert (reading.question.choice, reading.choices.heading_line) == ("heading_line", 1)
    assert names(text, heading_line=1, columns=(Role.NAME,)) == FOUR
    assert names(text, heading_line=0, columns=(Role.NAME,))[1:] == FOUR
    assert names(text, untick=frozenset({1}), columns=(Role.NAME,)) == FOUR


@pytest.mark.parametrize("line", ["Cher,", "Cy Orr", "cy orr", "Cy orr,5B", "\nCy Orr,5B"])
def test_one_oddity_costs_nobody_their_place(line):
    text = "\n".join(["Name,Class", *(f"{name},5B" for name in FOUR), line])
    assert len(names(text)) == 5


def test_names_above_a_lone_heading_are_not_lost_as_titles():
    assert read_list("Ana Silva\nBo King\nMembers\nCy Orr").question.choice == "heading_line"


def test_a_column_of_what_are_not_names_is_asked_about():
    chat = "[18:02, 03/01/2027] Ana: in\n[18:05, 03/01/2027] Bo: me too"
    assert "do not look like names" in read_list(chat).question.message
    assert read_list("Silva, Ana\nKing, Bo").choices.columns == ("last_name", "first_name")


def test_those_under_withdrawn_are_unticked():
    assert names("Ana Silva\nWithdrawn:\nCy Orr\nLate entries:\nBo King") == BOTH


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("cp1250", "Jiří Dvořák"),
        ("cp1250", "Łukasz Wiśniewski,Michał Zając"),
        ("cp1251", "Иван Петров"),
        ("cp1252", "João Gonçalves,Inês Araújo"),
        ("cp1252", "José García,Anna Müller"),
        ("cp1252", "Iñigo Ibáñez,Lucía Muñoz,Álvaro Ruiz"),
        ("cp1252", "Niccolò Bianchi,Nicolò Rossi"),
        ("cp1252", "Siân Brown"),
        ("cp1253", "Γιώργος Παπαδόπουλος"),
        ("iso8859-2", "Ondřej Šťastný,Eliška Veselá"),
        ("cp1257", "Jānis Bērziņš,Līga Kalniņa"),
        ("cp850", "Jürgen Müller,Jörg Weiß"),
        ("cp932", "山田太郎,高橋さくら"),
    ],
)
def test_common_code_pages(encoding, listed):
    assert names(f"Name,{listed}".replace(",", "\r\n").encode(encoding)) == listed.split(",")


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("mac-roman", "José Álvarez,Zoë,Bo Müller"),
        ("cp1254", "Çağla Şahin,Ayşe Doğan"),
        ("cp1250", "Małgorzata Bąk,Łukasz Nowak"),
    ],
)
def test_an_unsure_encoding_is_asked_about_by_its_spellings(encoding, listed):
    content = f"Name,{listed}".replace(",", "\n").encode(encoding)
    question = read_list(content).question
    assert question.choice == "encoding"
    assert listed.split(",")[0] in dict(question.options)[encoding]
    assert names(content, encoding=encoding) == listed.split(",")


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"encoding": "klingon"}, "cp1250"),
        ({"encoding": "base64"}, "cp1250"),
        ({"sheet": "2027"}, "no sheet"),
        ({"separator": "dots"}, "semicolon"),
        ({"heading_line": 9}, "Line 9 is empty"),
        ({"columns": (Role.EMAIL,)}, "holds the names"),
        ({"columns": (Role.NAME, Role.SEED, Role.TEAM)}, "only 2 columns"),
        ({"untick": frozenset({1})}, "nobody is on it"),
        ({"untick": frozenset({2}), "tick": frozenset({2})}, "both"),
    ],
)
def test_a_choice_that_cannot_apply_is_refused(choice, cause):
    with pytest.raises(Refusal, match=cause):
        names(b"Name,Seed\nAna,1", **choice)
