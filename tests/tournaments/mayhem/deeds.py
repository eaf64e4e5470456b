"""What organizers and players do, each through its real service.

A deed tells the story before it acts, and writes to the account once it has not been refused.
"""

from tests.tournaments.events.cup import MINUTE_MS
from tests.tournaments.mayhem.on_site import NothingToChoose
from tournaments.core import clock
from tournaments.events.actions import over_the_board
from tournaments.events.actions.control import calls, held_draws, pacing, pausing
from tournaments.events.actions.entrants import admissions, attendance, bans, claims, entering
from tournaments.events.actions.setup import organizing
from tournaments.events.decisions import restarts
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.scoresheets import SideScore, outcome_of
from tournaments.matches.advance import advance_match
from tournaments.matches.models import Match
from tournaments.matches.referee.commands import Act, Arrive
from tournaments.matches.referee.moves import RESIGN
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Status
from tournaments.matches.rulings import rule_result
from tournaments.matches.store import submit
from tournaments.players import accounts
from tournaments.players.models import Player

# Choosing


def an_entrant(site):
    return site.one_of(sorted(site.account.status))


def a_player(site, entrant):
    return Player.objects.get(pk=site.one_of(site.account.lineups[entrant]))


def draw_sheet(site, match, absent=()):
    return {
        side.entrant: None
        if side.entrant in absent or site.chance(0.07)
        else site.lots.randint(0, site.highest_score)
        for side in match.sides
    }


def written(site, sheet):
    """A team's whole score goes to its first seat."""
    partners = (0,) * ("options" in site.terms)
    return sheet and [
        SideScore((score or 0, *partners), is_absent=score is None) for score in sheet.values()
    ]


def title(site, match):
    tables = ((stage, table) for stage in site.picture.stages for table in stage.tables)
    stage, table = next(pair for pair in tables if any(m.id == match.id for m in pair[1].matches))
    return f"{stage.number}/{table.key}/{match.number}"


def follow_lineup(site, entrant):
    """A substitute takes a seat at a real table that has no scores, but none in a match online."""
    account, was = site.account, site.account.lineups[entrant]
    site.read_lineups()
    successors = dict(zip(was, account.lineups[entrant], strict=True))
    status = next(one.status for one in site.read_picture().entrants if one.id == entrant)
    has_left = status in ("withdrawn", "disqualified")  # Then nobody is given a seat.
    for match in () if has_left else site.running():
        sitting = account.sittings[match.id]
        is_free = site.terms["is_over_the_board"] and not sitting.reported
        if entrant in sitting.sitters and is_free:
            sitters = sitting.sitters[entrant]
            sitting.sitters[entrant] = tuple(successors.get(one, one) for one in sitters)
    # Whether that puts a withdrawn entry back depends on who withdrew it, and on bans.
    if status != "disqualified":
        (account.withdrawn.add if status == "withdrawn" else account.withdrawn.discard)(entrant)


def _sitter(site, match, side):
    return Player.objects.get(pk=site.one_of(site.account.sittings[match.id].sitters[side.entrant]))


# Play


def enter_result(site, match, sheet):
    """Online it stands in for a match that is played out, which would take too long."""
    if site.terms["is_over_the_board"]:
        over_the_board.enter_scores(*site.boss, match.id, written(site, sheet))
    else:
        outcome = outcome_of(Match.objects.get(pk=match.id), written(site, sheet), Source.REFEREE)
        rule_result(match.id, outcome, replaces=0)


def draw_first_sheet(site, match):
    """A referee may try anything for someone who has left. A game online gives them nothing."""
    removed = site.account.sittings[match.id].removed
    is_tried = site.terms["is_over_the_board"] and (not removed or site.chance(0.7))
    return draw_sheet(site, match, () if is_tried else removed)


def finish(site, match=None):
    match = match or site.one_of(site.running())
    sheet = draw_first_sheet(site, match)
    site.findings.tell(f"finish {title(site, match)}: {sheet}")
    enter_result(site, match, sheet)
    site.account.give(match.id, sheet)


def _online(site):
    return () if site.terms["is_over_the_board"] else site.running()


def _arrive(site, match, entrants):
    sitting = site.account.sittings[match.id]
    for entrant in sorted(entrants - sitting.removed):
        for player in sitting.sitters[entrant]:
            submit(match.id, Arrive(player))


def sit_down(site, match=None):
    match = match or site.one_of(_online(site))
    site.findings.tell(f"sit down at {title(site, match)}")
    _arrive(site, match, {side.entrant for side in match.sides})
    is_live = Match.objects.get(pk=match.id).status == Status.PLAYING
    site.account.sittings[match.id].has_begun |= is_live


def resign(site):
    match = site.one_of(_online(site))
    if not site.account.sittings[match.id].has_begun:
        sit_down(site, match)
    for side in site.lots.sample(match.sides, site.lots.randint(1, len(match.sides) - 1)):
        site.findings.tell(f"{side.entrant} resigns at {title(site, match)}")
        player, command_id = _sitter(site, match, side), f"resign-{len(site.findings.story)}"
        submit(match.id, Act(player.pk, command_id, None, RESIGN, clock.now_ms()))
        site.account.sittings[match.id].has_resignation = True


def wait_in_vain(site):
    """One side comes to its table, and the time for the others runs out."""
    match = site.one_of(one for one in _online(site) if not site.account.sittings[one.id].has_begun)
    sitting = site.account.sittings[match.id]
    entrant = site.one_of(sorted(sitting.sitters.keys() - sitting.removed))
    site.findings.tell(f"only {entrant} comes to {title(site, match)}")
    _arrive(site, match, {entrant})
    is_on = not Match.objects.get(pk=match.id).revision
    site.wait(site.cup.event.no_show_s * 1000 + 1000)
    advance_match(match.id)
    if is_on and Match.objects.get(pk=match.id).revision:
        site.account.give(match.id, dict.fromkeys(sitting.sitters) | {entrant: 0})


def report(site):
    """It counts once the others have confirmed it, unless one disputes it."""
    match = site.one_of(site.running() if site.terms["is_over_the_board"] else ())
    sheet, sides = draw_sheet(site, match), site.lots.sample(match.sides, len(match.sides))
    reporter, *others = (_sitter(site, match, side) for side in sides)
    site.findings.tell(f"{sides[0].entrant} reports {title(site, match)}: {sheet}")
    made = over_the_board.report_scores(reporter, site.cup.id, match.id, written(site, sheet))
    site.account.sittings[match.id].reported = sheet
    for side, player in zip(sides[1:], others, strict=True):
        if Match.objects.get(pk=match.id).revision or site.chance(0.2):
            return
        answers = over_the_board.confirm_report, over_the_board.dispute_report
        (answer,) = site.lots.choices(answers, [4, 1])
        site.findings.tell(f"    {side.entrant}: {answer.__name__}")
        answer(player, site.cup.id, match.id, made.pk)


def move_on(site):
    """Does only what the event waits for. It has stalled if that is nothing."""
    site.catch_up()
    event = site.cup.event
    if event.is_over:
        raise NothingToChoose
    if site.cup.record.pause:
        resume(site)
    elif held := held_draw(event):
        publish(site, is_fresh=not held.is_outdated)
    elif running := site.running():
        for match in running:
            finish(site, match)
        if not site.cup.record.current.format.has_rounds:
            site.wait(100_000)
    else:
        assert event.due_at, "The event has stalled."
        site.wait(max(1, clock.to_ms(event.due_at) - clock.now_ms() + 1))


def wait(site):
    site.wait(site.one_of([1, 31_000, MINUTE_MS]))


# Coming and going


def come_or_go(site):
    entrant = an_entrant(site)
    player, gone = a_player(site, entrant), site.account.withdrawn
    service, follow = site.one_of(
        [
            (entering.withdraw_from_event, gone.add),
            (entering.return_to_event, gone.discard),
            (entering.pause_entry, bool),
            (calls.call_referee, bool),
        ]
    )
    if player.deleted_at or _has_lost_a_player(site, entrant):
        raise NothingToChoose
    site.findings.tell(f"{entrant}: {service.__name__}")
    service(player, site.cup.id)
    follow(entrant)


def _has_lost_a_player(site, entrant):
    players = Player.objects.filter(pk__in=site.account.lineups[entrant])
    return players.exclude(deleted_at=None).exists()


def mark_present(site):
    statuses = sorted(site.account.status.items())
    entrant = site.one_of(one for one, status in statuses if status == "away")
    site.findings.tell(f"mark {entrant} present")
    attendance.mark_present(*site.boss, [entrant])


def join_late(site):
    site.findings.tell("someone joins late")
    if site.chance(0.5):
        entering.join_event(site.new_person(), site.cup.id)
    else:
        admissions.add_entrant(*site.boss, site.new_guest())


def ban(site):
    entrant = an_entrant(site)
    site.findings.tell(f"ban a player of {entrant}")
    bans.ban_player(*site.boss, a_player(site, entrant).pk, "Why")
    if not site.is_over:
        site.account.withdrawn.add(entrant)


def claim(site):
    held = site.one_of(site.cup.event.claims.order_by("pk"))
    lineups = site.account.lineups.items()
    entrant = site.one_of(one for one, players in lineups if held.player_id in players)
    site.findings.tell(f"a guest of {entrant} claims their place")
    if site.chance(0.3):
        held = claims.reissue_claim(*site.boss, held.player_id)
    holder = claims.claim_place(site.new_person() if site.chance(0.5) else None, held.secret)
    site.account.rename(held.player_id, holder.pk)


def delete_account(site):
    entrant = an_entrant(site)
    if (player := a_player(site, entrant)) not in site.people:
        raise NothingToChoose
    site.findings.tell(f"a player of {entrant} deletes their account")
    site.people.remove(player)
    accounts.delete_player(player)
    site.account.withdrawn.add(entrant)
    site.work()


# The control room


def restart(site):
    match = site.one_of(_online(site))
    site.findings.tell(f"restart {title(site, match)}")
    restarts.restart_match(*site.boss, match.id, "Why")


def _held(site):
    return site.one_of(filter(None, [held_draw(site.cup.event)]))


def publish(site, is_fresh=None):
    version = _held(site).version
    site.findings.tell("publish the draw")
    if not (is_fresh or (is_fresh is None and site.chance(0.6))):
        held_draws.redraw(*site.boss, version)
    held_draws.publish_draw(*site.boss, _held(site).version)


def swap(site):
    version, one, other = _held(site).version, an_entrant(site), an_entrant(site)
    site.findings.tell(f"swap {one} and {other}")
    held_draws.swap_seats(*site.boss, version, one, other)


def pause(site):
    site.findings.tell("pause the event")
    pausing.pause_event(*site.boss)


def resume(site):
    if not site.cup.record.pause:
        raise NothingToChoose
    site.findings.tell("resume the event")
    pausing.resume_event(*site.boss)


def hold_a_table(site):
    match = site.one_of(site.running())
    service = site.one_of([pausing.pause_table, pausing.resume_table])
    site.findings.tell(f"{service.__name__} {title(site, match)}")
    service(*site.boss, match.id)


def end_break(site):
    site.findings.tell("end the break")
    pacing.end_break(*site.boss)


def edit(site):
    changes = {"reviews_draws": site.chance(0.3), "max_entrants": site.one_of([None, 9])}
    site.findings.tell(f"edit {changes}")
    site.cup.edit(**changes)


def cancel(site):
    site.findings.tell("cancel the event")
    organizing.cancel_event(*site.boss)


DEEDS = {
    **dict.fromkeys([report, swap, publish, resume], 12),
    **dict.fromkeys([finish, resign, mark_present, end_break], 6),
    **dict.fromkeys([sit_down, wait_in_vain, come_or_go, join_late], 3),
    **dict.fromkeys([wait, restart, claim], 2),
    **dict.fromkeys([pause, hold_a_table], 1),
    **dict.fromkeys([ban, delete_account, edit], 0.5),
    cancel: 0.05,
}
"""With how often each is tried."""
