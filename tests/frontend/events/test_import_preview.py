"""The preview, used as a browser without scripts would."""

import io
from html.parser import HTMLParser

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.support.clients import browser_of
from tests.tournaments.events.cup import IN_TEAMS, Cup, person
from tournaments.entrant_lists.limits import MOST_ROWS
from tournaments.events.actions.entrants import entering

pytestmark = pytest.mark.django_db


class Fields(HTMLParser):
    """What the preview's form would send."""

    def __init__(self, html):
        super().__init__()
        self.values, self.select = {"line": []}, None
        start = html.index("import/confirm/")
        self.feed(html[html.index(">", start) : html.index("</form>", start)])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        elif given.get("type") == "hidden":
            self.values[given["name"]] = given["value"]
        elif given.get("name") == "line" and "checked" in given:
            self.values["line"].append(given["value"])


class Preview:
    def __init__(self, cup, source):
        self.cup, self.client = cup, browser_of(cup.organizer)
        given = (
            {"pasted": source}
            if isinstance(source, str)
            else {"file": SimpleUploadedFile("list", source)}
        )
        self.page = self.client.post(reverse("event-import", args=[cup.id]), given)

    def press(self, button="", *, flip=(), **changes):
        fields = Fields(self.page.text).values | changes | ({button: ""} if button else {})
        fields["line"] = sorted(set(fields["line"]) ^ set(map(str, flip)))
        path = reverse("event-import-confirm", args=[self.cup.id])
        self.page = self.client.post(path, fields, follow=True)
        return self.page.text

    @property
    def names(self):
        return [one.name for team in self.page.context["plan"].teams for one in team]


def entered(cup):
    return [player.name for player in cup.placed + cup.waiting]


def test_the_page_previews_again_after_a_change_and_imports_once():
    cup = Cup(max_entrants=2)
    preview = Preview(cup, b"Name\n<b>Ana\nJos\xe9\nCy")
    assert "&lt;b&gt;Ana" in preview.page.text
    entering.join_event(person("Early"), cup.id)

    again = preview.press("import", flip=[4])
    assert "has changed since the preview" in again
    assert "Waitlist: 1" in again
    assert entered(cup) == ["Early"]
    shown = preview.page
    assert "Imported 2 players" in preview.press("import")
    preview.page = shown
    assert "is in already" in preview.press("import", once="in another tab")
    assert entered(cup) == ["Early", "<b>Ana", "José"]


def test_questions_come_one_at_a_time_and_nobody_is_entered_before_they_are_answered():
    cup = Cup()
    preview = Preview(cup, "Şahin;Çağla\nY\u0131lmaz;Ayşe".encode("cp1254"))
    assert 'name="import"' not in preview.page.text
    assert "not clear what the columns are" in preview.press("import")
    assert "Which spelling" in preview.press("agree", column_0="last_name", column_1="first_name")
    assert "Which spelling" in preview.press("import")
    assert entered(cup) == []
    preview.press(answer="cp1254")
    preview.press("import")
    assert entered(cup) == ["Çağla Şahin", "Ayşe Y\u0131lmaz"]


def test_a_guess_can_be_agreed_to_and_every_choice_changed():
    preview = Preview(Cup(), "Ana,Silva\nZoë,King".encode())
    preview.press("agree")
    assert preview.names == ["Ana Silva", "Zoë King"]
    assert "Choose the column that holds" in preview.press(column_0="ignore", column_1="ignore")
    assert preview.names == ["Ana Silva", "Zoë King"]
    preview.press(heading_line="1")
    assert preview.names == ["Zoë King"]
    preview.press(separator="none")
    assert preview.names == ["Ana,Silva", "Zoë,King"]
    assert "in the wrong encoding" in preview.press(encoding="cp1252")


def test_another_sheet_is_guessed_afresh():
    book = openpyxl.Workbook()
    for row in (["Name"], ["Ana"], ["Bo"]):
        book.active.append(row)
    other = book.create_sheet("Juniors ")
    for row in (["Class", "Pupil"], ["3B", "Cy"], ["3B", "Di"]):
        other.append(row)
    book.save(saved := io.BytesIO())
    preview = Preview(Cup(), saved.getvalue())
    preview.press(flip=[2])
    assert preview.names == ["Bo"]
    preview.press(sheet="Juniors ")
    assert preview.names == ["Cy", "Di"]


def test_unticking_imports_at_once_and_any_other_change_is_shown_first():
    cup = Cup()
    preview = Preview(cup, "Ana\nBo\nAna\nTotal: 3")
    assert "Nobody is imported yet" in preview.press("import", flip=[3])
    assert (preview.names, entered(cup)) == (["Ana", "Bo", "Ana (2)"], [])
    preview.press("import", flip=[2])
    assert entered(cup) == ["Ana", "Ana (2)"]


def test_ticks_are_kept_from_page_to_page():
    preview = Preview(Cup(), "\n".join(f"Child {number}" for number in range(1, 204)))
    preview.press(flip=[2], page="2")
    assert Fields(preview.page.text).values["line"] == ["201", "202", "203"]
    preview.press(flip=[202], page="1")
    assert (len(preview.names), {"Child 2", "Child 202"} & set(preview.names)) == (201, set())


@pytest.mark.slow
def test_the_longest_list_fits_in_a_form(settings):
    cup = Cup()
    text = "Name\n" + "\n".join(f"Child {number % 1500}" for number in range(MOST_ROWS))
    preview = Preview(cup, text.encode())
    preview.press(page="100")
    assert len(Fields(preview.page.text).values["line"]) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert "Imported 1499 players" in preview.press("import", flip=[1501]).replace(",", "")


def test_the_page_keeps_what_it_cannot_read_and_refuses_a_forged_preview():
    cup = Cup()
    assert (
        "&quot;Ana,1\nBo,2\nCy,3</textarea>"
        in Preview(cup, 'name,seed\n"Ana,1\nBo,2\nCy,3').page.text
    )
    for forged in ({"list": "x"}, {"shown": "x"}, {"column_0": "x"}, {"heading_line": "x"}):
        assert "Give the list again" in Preview(cup, "Ana").press("import", **forged)
    assert entered(cup) == []


@pytest.mark.parametrize("file", ["standings.csv", "results.csv", "results.xlsx"])
def test_our_own_export_gives_the_same_names(file):
    names = ["=Ace", "- Bo", "+Cy", "1. FC Köln", "Silva, Ana", "Total", "007", "@di"]
    played = Cup()
    for name in names:
        entering.join_event(person(), played.id, name=name)
    played.start().play_out()
    content = browser_of(played.organizer).get(f"{played.url}export/{file}").content
    assert sorted(Preview(Cup(), content).names) == sorted(names)


def test_two_names_on_a_line_are_partners_in_an_event_of_teams():
    cup = Cup(**IN_TEAMS)
    Preview(cup, "Rank,Name,Bot\n1,Ana & Bo,\n2,Cy & Di,").press("import")
    assert [len(team.players) for team in cup.record.roster.values()] == [2, 2]
    assert entered(cup) == ["Ana", "Bo", "Cy", "Di"]
