"""Events, run through the API by programs with tokens."""

from base64 import b64encode

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from frontend.api.events.event_shapes import TERMS
from tests.frontend.api.program import Program, error
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, MINUTE_MS, SWISS, Cup, person
from tournaments.events.actions.control import announcements, calls
from tournaments.events.actions.entrants import bans
from tournaments.events.driver.advance import advance_event
from tournaments.organizations import invitations, memberships
from tournaments.players.bot_accounts import create_bot
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

NEW = {"game": "beesmart", "name": "Cup", "stages": [SWISS]}


def program(player, scopes=(Scope.PLAY, Scope.ORGANIZE)):
    return Program(issue_token(player, scopes=scopes))


def ok(reply, status=200):
    assert reply.status_code == status, reply.content
    return reply.json() if reply.content else None


def rows(reply):
    return ok(reply)["results"]


def sheet(winner, loser):
    return {"sides": [{"entrant": loser, "scores": [3]}, {"entrant": winner, "scores": [9]}]}


def test_a_misspelt_term_is_refused_and_publishes_nothing():
    reply = program(person()).post("events/", NEW | {"visiblity": "invited"})
    assert (reply.status_code, reply.json()["message"]) == (
        400,
        "This route takes no field 'visiblity'. Did you mean 'visibility'?",
    )
    assert rows(Program().get("events/")) == []


def test_a_whole_event_runs_through_the_api_with_a_correction():
    owner, referee, public = program(person()), program(person("rita")), Program()
    ok(owner.post("organizations/", {"name": "Hive Club"}), 201)
    ok(
        owner.post("organizations/hive-club/invitations/", {"role": "referee", "username": "rita"}),
        201,
    )
    (invitation,) = rows(referee.get("me/invitations/"))
    assert ok(referee.post(f"me/invitations/{invitation['id']}/accept/"))["role"] == "referee"

    terms = NEW | {"stages": [KNOCKOUT], "is_over_the_board": True, "break_s": 0}
    event = ok(owner.post("events/", terms | {"organization": "hive-club", "is_draft": True}), 201)
    at = f"events/{event['id']}/"
    assert error(public.get(at)) == (404, "not_found")
    assert ok(owner.post(f"{at}publish/"))["status"] == "scheduled"

    listed = {"text": "Cy, cy@example.org\nDi\nDi"}
    plan = ok(owner.post(f"{at}entrants/import/preview/", listed))
    assert [line["outcome"] for line in plan["lines"]] == ["duplicate", "new", "new"]
    assert (
        ok(owner.post(f"{at}entrants/import/", listed | {"token": plan["token"]}))["entered_count"]
        == 2
    )
    code = ok(referee.get(f"{at}join-code/"))["code"]
    ways_in = [
        *(
            f"personal-links/{link['url'].split('/')[-2]}/accept/"
            for link in rows(owner.get(f"{at}personal-links/"))
        ),
        f"{at}join/",
        f"join-codes/{code.upper()}/join/",
    ]
    players = {}
    for way, name in zip(ways_in, ["Phone", "Tablet", "Ana", "Bo"], strict=True):
        guest = Program.guest(name)
        players[ok(guest.post(way))["entrant"]["id"]] = guest
    cy, di, ana, bo = players
    assert [one["name"] for one in rows(public.get(f"{at}entrants/"))] == ["Cy", "Di", "Ana", "Bo"]

    def match_of(entrant):
        advance_event(event["id"])  # As a worker would.
        return f"{at}matches/{ok(players[entrant].get(f'{at}entry/'))['match']}/"

    def play(winner, loser):
        match = match_of(winner)
        report = ok(players[winner].post(f"{match}reports/", sheet(winner, loser)))["report"]
        return ok(players[loser].post(f"{match}reports/{report['id']}/confirm/"))

    assert ok(owner.post(f"{at}start/"))["status"] == "running"
    mistaken = play(cy, bo)
    ok(referee.post(f"{match_of(di)}scores/", sheet(di, ana)))
    assert set(ok(public.get(match_of(di)))["entrants"]) == {cy, di}

    correct = f"{at}matches/{mistaken['id']}/correct/"
    change = sheet(bo, cy) | {"revision": mistaken["revision"]}
    change["reason"] = "The slip was upside down"
    preview = ok(referee.post(f"{correct}preview/", change))
    assert {"name": "Bo", "before": "2nd (3)", "after": "1st (9)"} in preview["sides"]
    assert preview["started"] == ["Final"]
    change["token"] = preview["token"]
    assert error(referee.post(correct, change)) == (409, "choice_needed")
    ok(referee.post(correct, change | {"replays": True}), 201)
    play(bo, di)
    advance_event(event["id"])

    assert ok(public.get(at))["status"] == "finished"
    entrants = rows(public.get(f"{at}entrants/"))
    assert [(one["id"], one["rank"]) for one in entrants[:2]] == [(bo, 1), (di, 2)]
    (line,) = rows(public.get(f"{at}log/?action=result-corrected"))
    assert (line["actor"]["name"], line["reason"]) == ("rita", "The slip was upside down")

    exported = Client().get(f"/{at}export/results.json").json()
    parts = {part: rows(public.get(f"{at}stages/1/{part}/")) for part in ("standings", "tables")}
    assert exported["entrants"] == entrants
    assert exported["stages"] == [stage | parts for stage in rows(public.get(f"{at}stages/"))]


def test_a_correction_is_undone_with_its_own_preview():
    cup = Cup(people=2).start()
    (played,) = cup.running
    cup.decide(played)
    staff, at = program(cup.organizer), f"events/{cup.id}/"
    match, void = f"{at}matches/{played.match_id}/", {"revision": 1, "sides": None}
    before, token = (
        ok(staff.get(match))["result"],
        ok(staff.post(f"{match}correct/preview/", void))["token"],
    )
    made = ok(staff.post(f"{match}correct/", void | {"token": token, "reason": "Why"}), 201)
    assert ok(staff.get(match))["result"] == {"source": "void", "sides": []}
    assert rows(staff.get(f"{at}corrections/")) == [made]

    undo = f"{at}corrections/{made['id']}/undo/"
    consent = {"token": ok(staff.post(f"{undo}preview/"))["token"], "reason": "A slip"}
    assert ok(staff.post(undo, consent), 201)["undoes"] == made["id"]
    assert ok(staff.get(match))["result"] == before


def test_a_held_draw_is_changed_and_published():
    cup = Cup(people=4, reviews_draws=True).start()
    staff, at = program(cup.organizer), f"events/{cup.id}/"
    assert ok(Program().get(f"{at}progress/"))["is_draw_held"]
    ok(staff.post(f"{at}draw/redraw/", {"version": ok(staff.get(f"{at}draw/"))["version"]}), 204)
    draw = ok(staff.get(f"{at}draw/"))
    (_, b), (c, d) = (table["entrants"] for table in draw["tables"])
    swapped = ok(
        staff.post(f"{at}draw/swap/", {"version": draw["version"], "first": b, "second": c})
    )
    publish = f"{at}draw/publish/"
    assert error(staff.post(publish, {"version": draw["version"]})) == (409, "draw_changed")
    ok(staff.post(publish, {"version": swapped["version"]}), 204)
    tables = rows(staff.get(f"{at}stages/1/tables/?round=1&entrant={d}"))
    assert [{side["entrant"] for side in table["sides"]} for table in tables] == [{b, d}]
    assert rows(staff.get(f"{at}stages/1/tables/?round=2")) == []


def test_a_call_and_a_pause_show_in_the_control_room():
    cup = Cup(people=4).start()
    staff, player, at = program(cup.organizer), program(cup.people[3]), f"events/{cup.id}/"
    call = ok(player.post(f"{at}entry/call/", {"message": "Help"}))
    first, second = rows(staff.get(f"{at}live-tables/"))
    assert (first["match"], first["has_call"], second["has_call"]) == (call["match"], True, False)
    ok(staff.post(f"{at}calls/{call['id']}/answer/", {"answer": "Play on"}))
    assert ok(player.get(f"{at}entry/call/"))["answer"] == "Play on"
    assert rows(staff.get(f"{at}calls/?is_open=true")) == []
    ok(staff.post(f"{at}pause/", {"reason": "Tea"}), 204)
    assert ok(player.get(f"{at}progress/"))["pause"]["reason"] == "Tea"
    ok(staff.post(f"{at}resume/"), 204)
    assert ok(player.get(f"{at}progress/"))["pause"] is None


def test_a_break_shows_until_it_is_ended():
    cup = Cup(people=2, break_s=60).start().play_round()
    staff, at = program(cup.organizer), f"events/{cup.id}/"
    assert ok(staff.get(f"{at}progress/"))["break_ends_at"]
    ok(staff.post(f"{at}end-break/"), 204)
    assert ok(staff.get(f"{at}progress/"))["break_ends_at"] is None


def test_a_player_checks_in_rests_and_returns(time):
    cup = Cup({"format": "arena"}, people=1, bots=2, check_in_s=600)
    player, entry = program(cup.people[0]), f"events/{cup.id}/entry/"
    assert error(player.post(f"{entry}check-in/")) == (409, "check_in_closed")
    time.jump(55 * MINUTE_MS)
    assert ok(player.post(f"{entry}check-in/"))["entrant"]["is_checked_in"]
    cup.start()
    assert ok(player.post(f"{entry}pause/"))["status"] == "away"
    assert ok(player.post(f"{entry}return/"))["status"] == "present"


def test_an_owner_enters_their_bot_and_nobody_elses(time):
    cup, owner = Cup(bots=2, bot_policy="mixed", check_in_s=600), person()
    bot, _ = create_bot(owner, "Buzz")
    own, at = program(owner), f"events/{cup.id}/own-bots/"
    assert rows(own.get(at))[0]["entrant"] is None
    assert error(program(cup.organizer).post(f"{at}{bot.pk}/join/")) == (404, "no_such_bot")
    ok(own.post(f"{at}{bot.pk}/join/"), 204)
    time.jump(55 * MINUTE_MS)
    ok(own.post(f"{at}{bot.pk}/check-in/"), 204)
    entrant = rows(own.get(at))[0]["entrant"]
    cup.start()
    for step, status in [("withdraw", "withdrawn"), ("return", "present")]:
        ok(own.post(f"{at}{bot.pk}/{step}/"), 204)
        assert cup.event.entries.get(pk=entrant).status == status


def test_an_edit_changes_only_the_terms_that_are_sent():
    staff = program(person())
    presets = {one["key"]: one["terms"] for one in rows(staff.get("event-presets/?game=beesmart"))}
    made = ok(
        staff.post("events/", {"game": "beesmart", "preset": "classroom", "repeats": "weekly"}), 201
    )
    assert (made["visibility"], made["no_show_s"]) == (
        "unlisted",
        presets["classroom"]["no_show_s"],
    )
    at = f"events/{made['id']}/"
    assert ok(staff.patch(at, {"max_entrants": 30})) == made | {"max_entrants": 30}
    assert ok(staff.patch(at, {term: made[term] for term in TERMS})) == made
    assert error(staff.patch(at, {"status": "cancelled"})) == (400, "unknown_field")
    assert ok(staff.post(f"{at}stop-repeating/")) == made | {"repeats": ""}
    assert ok(staff.post("events/", presets["arena"]), 201)["stages"][0]["format"] == "arena"


@pytest.mark.parametrize(
    ("wrong", "code", "named"),
    [
        ({"min_entrants": 1}, "impossible_settings", "'min_entrants'"),
        ({"stages": [{"format": "swiss", "laps": 2}]}, "impossible_settings", "laps"),
        ({"stages": []}, "impossible_settings", "'stages'"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "impossible_settings", "'starts_at'"),
        ({"break_s": 10**30}, "invalid", "'break_s'"),
        ({"name": "a\0"}, "invalid", "'name'"),
        ({"game": "chess"}, "invalid", "'game'"),
        ({"options": {"colour": 1}}, "bad_option", "colour"),
    ],
)
def test_terms_that_cannot_work_are_refused_by_name(wrong, code, named):
    reply = program(person()).post("events/", NEW | wrong)
    assert error(reply) == (400, code)
    assert named in reply.json()["message"]


def test_a_list_comes_as_text_or_as_a_file():
    cup = Cup()
    staff, at = program(cup.organizer), f"events/{cup.id}/entrants/import/"
    file = b64encode("name\nZoë\n".encode("utf-16")).decode()
    assert ok(staff.post(f"{at}preview/", {"file": file}))["lines"][0]["entrant"]["name"] == "Zoë"
    for wrong in ({}, {"file": "é"}, {"file": file, "text": "Ana"}, {"text": "\n"}):
        assert staff.post(f"{at}preview/", wrong).status_code == 400
    assert error(staff.post(at, {"file": file, "token": "stale"})) == (409, "preview_changed")
    assert not cup.placed


def test_an_unclear_list_is_refused_with_the_choice_that_settles_it():
    cup = Cup()
    staff, at = program(cup.organizer), f"events/{cup.id}/entrants/import/"
    body = {"file": b64encode("Dvořák;Jiří\nKing;Bo\nTotal: 2".encode("cp1250")).decode()}
    for reply in (staff.post(f"{at}preview/", body), staff.post(at, body | {"token": "any"})):
        assert error(reply) == (400, "list_unclear")
        assert "Say which with 'columns'" in reply.json()["message"]
    assert error(staff.post(f"{at}preview/", body | {"sheet": "2027"})) == (400, "bad_choice")

    body |= {"columns": ["last_name", "first_name"], "encoding": "windows-1250", "untick": [2]}
    plan = ok(staff.post(f"{at}preview/", body))
    assert [(one["line"], one["can_tick"]) for one in plan["lines"]] == [
        (2, True),
        (3, True),
        (1, False),
    ]
    assert (plan["choices"]["separator"], plan["choices"]["heading_line"]) == ("semicolon", 0)
    stale = staff.post(at, body | {"token": plan["token"], "untick": []})
    assert error(stale) == (409, "preview_changed")
    ok(staff.post(at, body | plan["choices"] | {"token": plan["token"]}))
    assert [player.name for player in cup.placed] == ["Jiří Dvořák"]


def test_an_import_takes_the_body_of_its_preview():
    cup = Cup()
    staff, at = program(cup.organizer), f"events/{cup.id}/entrants/import/"
    body = {"text": "Ana\nBo", "by_mail": False}
    token = ok(staff.post(f"{at}preview/", body))["token"]
    assert ok(staff.post(at, body | {"token": token}))["entered_count"] == 2


def test_the_list_of_events_holds_what_the_pages_would_list():
    public, unlisted = Cup(), Cup(people=1, visibility="unlisted")
    staff = program(public.organizer)
    draft = ok(staff.post("events/", NEW | {"is_draft": True}), 201)["id"]

    def listed(caller, query=""):
        return {event["id"] for event in rows(caller.get(f"events/?{query}"))}

    entrant = program(unlisted.people[0])
    assert listed(Program()) == {public.id}
    assert listed(entrant) == {public.id, unlisted.id}
    assert listed(entrant, "is_joined=true") == {unlisted.id}
    assert listed(staff) == {public.id, draft}
    assert listed(staff, "status=draft&status=running") == {draft}
    assert listed(entrant, f"organization={public.event.organization.slug}") == {public.id}
    ok(staff.delete(f"events/{draft}/"), 204)
    assert listed(staff) == {public.id}


def test_a_token_that_only_reads_is_not_shown_the_invitation_for_a_partner():
    ana, at = person("ana"), f"events/{Cup(**IN_TEAMS).event.pk}/"
    invitation = ok(program(ana).post(f"{at}join/"))["invitation"]
    assert invitation
    assert ok(program(ana, [Scope.PLAY]).get(f"{at}entry/"))["invitation"] == invitation
    assert ok(program(ana, [Scope.READ]).get(f"{at}entry/"))["invitation"] is None


def test_an_address_without_its_last_slash_says_so():
    reply = Program().post("events", NEW)
    assert error(reply) == (404, "not_found")
    assert "slash" in reply.json()["message"]
    assert "without a slash" in Program().get("events/a/calendar.ics/").json()["message"]
    for nowhere in ("evens/", "evens", ""):
        assert "slash" not in Program().get(nowhere).json()["message"]


def test_a_code_or_a_partners_invitation_opens_an_event_by_invitation():
    cup = Cup(visibility="invited", **IN_TEAMS)
    ana, bo, at = Program.guest("Ana"), Program.guest("Bo"), f"events/{cup.id}/"
    for body in ({}, {"invitation": "wrong"}, {"invitation": []}, "{"):
        assert error(ana.post(f"{at}join/", body)) == (404, "not_found")
    assert ok(ana.get(f"join-codes/{cup.event.join_code}/"))["id"] == cup.id
    invitation = ok(ana.post(f"join-codes/{cup.event.join_code}/join/"))["invitation"]
    assert not ok(bo.get(f"{at}?invitation={invitation}"))["is_joined"]
    entry = ok(bo.post(f"{at}join/", {"invitation": invitation, "name": "Bob"}))
    assert (entry["entrant"]["name"], entry["invitation"]) == ("Ana & Bob", None)
    assert error(Program().get(f"{at}?invitation={invitation}")) == (404, "not_found")


def test_guessing_join_codes_is_limited(set_limits):
    set_limits(wrong_codes_a_visitor=2)
    cup, guesser = Cup(), Program.guest()
    for _ in range(2):
        assert error(guesser.get("join-codes/000000/")) == (404, "unknown_code")
    reply = guesser.get(f"join-codes/{cup.event.join_code}/")
    assert (error(reply), reply["Retry-After"]) == ((429, "too_many_codes"), "300")


def test_secrets_reach_only_the_staff_with_a_token_to_organize():
    cup = Cup(people=1)
    staff, reader = program(cup.organizer), program(cup.organizer, [Scope.READ, Scope.PLAY])
    at, listed = f"events/{cup.id}/", {"text": "Cy, cy@example.org"}
    plan = ok(staff.post(f"{at}entrants/import/preview/", listed))
    ok(staff.post(f"{at}entrants/import/", listed | {"token": plan["token"]}))
    event = cup.start().event
    secrets = [event.join_code, event.claims.get().secret, "cy@example.org"]
    parts = [
        "",
        "entrants/",
        "log/",
        "registrations/",
        "progress/",
        "join-code/",
        "personal-links/",
    ]

    def found(caller):
        text = "".join(caller.get(path).text for path in ["events/", *(at + one for one in parts)])
        return [secret for secret in secrets if secret in text]

    assert found(staff) == secrets
    assert found(reader) == found(program(cup.people[0])) == found(Program()) == []
    assert error(reader.post(f"{at}cancel/")) == (403, "scope_needed")
    assert {line["is_public"] for line in rows(Program().get(f"{at}log/"))} == {True}
    assert {line["is_public"] for line in rows(staff.get(f"{at}log/"))} == {True, False}


def test_an_organization_is_edited_and_staffed_by_link():
    owner, other = program(person()), program(person())
    made = ok(owner.post("organizations/", {"name": "Hive", "description": "Bees"}), 201)
    at = "organizations/hive/"
    assert ok(owner.patch(at, {"name": "Swarm"})) == made | {"name": "Swarm"}
    url = ok(owner.post(f"{at}invitations/", {"role": "referee"}), 201)["url"]
    link = f"invitation-links/{url.split('/')[-2]}/"
    joined = ok(other.post(f"{link}accept/"))
    assert error(other.post(f"{link}accept/")) == (404, "invitation_gone")
    ok(owner.patch(f"{at}members/{joined['player']['id']}/", {"role": "organizer"}))
    assert rows(other.get("me/memberships/")) == [joined | {"role": "organizer"}]
    assert error(owner.post(f"{at}leave/")) == (409, "last_owner")


def test_a_players_token_joins_and_leaves_a_club_but_gives_up_no_role():
    cup, fan = Cup(), program(person(), [Scope.PLAY])
    at = f"organizations/{cup.event.organization.slug}/"
    assert ok(fan.post(f"{at}join/"))["role"] == "member"
    ok(fan.post(f"{at}leave/"), 204)
    assert rows(fan.get("me/memberships/")) == []
    assert error(program(cup.organizer, [Scope.PLAY]).post(f"{at}leave/")) == (403, "scope_needed")


def queries_for_lists(size):
    cup = Cup(people=2 * size)
    by_staff, organization = (cup.organizer, cup.id), cup.event.organization
    staff, at = program(cup.organizer), f"events/{cup.id}/"
    for number in range(size):
        Cup()
        ok(staff.post("organizations/", {"name": f"Club {size} {number}"}), 201)
        for name in ("Guest", "Rude"):
            added = ok(staff.post(f"{at}entrants/", {"who": f"{name} {number}"}), 201)
        bans.ban_player(*by_staff, added["players"][0]["id"], "Why")
        memberships.join_organization(cup.people[number], organization.pk)
        invitations.invite_by_name(
            cup.organizer, organization.pk, "referee", cup.people[number].name
        )
    cup.start()
    for number in range(size):
        calls.call_referee(cup.people[number], cup.id)
        announcements.announce(*by_staff, "Hello")
        deciding.disqualify(*by_staff, cup.entries[number], "Why")
    of_event = "entrants registrations personal-links bans stages/1/standings stages/1/tables log"
    of_event += " live-tables calls announcements sanctions"
    counts = {}
    for prefix, names in [
        ("", "events organizations me/memberships"),
        (at, of_event),
        (f"organizations/{organization.slug}/", "members invitations log"),
    ]:
        for name in names.split():
            staff.get(f"{prefix}{name}/")  # The first after a change stores the view.
            with CaptureQueriesContext(connection) as queries:
                assert len(rows(staff.get(f"{prefix}{name}/"))) >= size, name
            counts[prefix[:5], name] = len(queries)
    return counts


def test_lists_take_the_same_number_of_queries_at_any_size():
    assert queries_for_lists(1) == queries_for_lists(3)
