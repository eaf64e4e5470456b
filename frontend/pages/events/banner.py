"""The event page's answer to "what happens next?", for one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from frontend.pages.events.overview import Overview
from frontend.pages.events.registration import Registration, registration_for, stay_for
from tournaments.core import clock
from tournaments.events.actions.control.calls import latest_call
from tournaments.events.driver.time_caps import falls_at
from tournaments.events.models import Announcement, Event, RefereeCall, TableMatch
from tournaments.events.reads.agreement import Agreement, standing_agreement
from tournaments.events.reads.eligibility import free_places
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.lineups import Lineup, spell_for
from tournaments.events.reads.timetable import next_fixed_time
from tournaments.events.reads.waiting import tables_on
from tournaments.events.wording import sentence
from tournaments.formats.facts import Status
from tournaments.formats.plan import read_settings
from tournaments.language import listed, ngettext, ordinal
from tournaments.players.models import Player

MOST_ANNOUNCEMENTS = 3
ANSWER_SHOWN_FOR = timedelta(minutes=15)
_STOPPED = "Every clock has stopped."
_HERE = "I\N{RIGHT SINGLE QUOTATION MARK}m here"


@dataclass(frozen=True, slots=True)
class Banner:
    headline: str
    detail: str = ""
    counts_to: datetime | None = None
    """A countdown to this moment completes the headline."""
    cap_at: datetime | None = None
    next_time: tuple[str, datetime] | None = None
    table: TableMatch | None = None
    """Where the viewer should be."""
    report_step: str = "Report the scores"
    """The words on the button that leads to a real table's page."""
    come_back: str = ""
    """The words on the button that puts the viewer back into the draws, if they are out."""
    offers_pause: bool = False
    registration: Registration = field(default_factory=Registration)
    announcements: Sequence[Announcement] = ()
    call: RefereeCall | None = None
    """The viewer's call for a referee, while it is open or its answer is fresh."""

    @property
    def is_urgent(self) -> bool:
        return bool(self.table or self.come_back or self.registration.offers_check_in)


def banner_for(page: Overview) -> Banner:
    call = latest_call(page.viewer, page.event) if page.viewer and page.mine else None
    if call and call.closed_at and call.closed_at < clock.now() - ANSWER_SHOWN_FOR:
        call = None
    announcements = list(page.event.announcements.all()[:MOST_ANNOUNCEMENTS])
    return replace(_by_status(page), announcements=announcements, call=call)


def _by_status(page: Overview) -> Banner:
    match page.event.status:
        case Event.Status.DRAFT:
            return Banner(
                "This is a draft", "Nobody can join, and it will not start, until it is published."
            )
        case Event.Status.SCHEDULED if pause := page.view.pause:
            return Banner("The start is on hold", pause.reason, registration=registration_for(page))
        case Event.Status.SCHEDULED:
            return Banner(
                "Starts in", counts_to=page.event.starts_at, registration=registration_for(page)
            )
        case Event.Status.RUNNING if page.mine:
            return _for_entrant(page, _held_up(page) or _during(page))
        case Event.Status.RUNNING:
            return replace(_held_up(page) or _during(page), registration=registration_for(page))
        case Event.Status.CANCELLED:
            return Banner("This event was cancelled", page.event.cancel_reason)
    return _after(page)


def _held_up(page: Overview) -> Banner | None:
    if pause := page.view.pause:
        return Banner("The event is paused", f"{sentence(pause.reason)} {_STOPPED}".strip())
    if held_draw(page.event):
        return Banner("The draw is being checked", "The tables open when the organizer is done.")
    return None


def _during(page: Overview) -> Banner:
    view, stage = page.view, page.view.current
    progress = view.progress(stage)
    if stage.starts_at and stage.starts_at > clock.now():
        detail = f"{progress.entrants} have qualified."
        return Banner(f"{stage.format.name} starts in", detail, stage.starts_at)
    if stage.break_ends_at:
        detail = "The tables are drawn when the break ends."
        return Banner("Next round in", detail, stage.break_ends_at)
    playing = len(progress.live)
    on = tables_on(playing, progress.waiting)
    if stage.starts_at and (duration_ms := stage.format.duration_ms(read_settings(stage.settings))):
        ends_at = view.moment_of(stage, duration_ms)
        if ends_at > clock.now():
            return Banner("Last tables are seated in", on, ends_at)
        return Banner("Time is up", f"{on} Their results still count.")
    if not playing:
        return Banner(
            "Just a moment", "Results are being counted." if progress.tables else "Drawing tables."
        )
    planned = progress.planned_rounds or 0
    if progress.rounds_drawn < planned:
        follows = "the next round is drawn"
    else:
        follows = "the winner is known" if stage is view.stages[-1] else "the cut is made"
    latest = progress.rounds[-1]
    headline = latest.name if progress.is_knockout else f"{latest.name} of {planned}"
    detail = f"{on} When {ngettext('it ends', 'all end', playing)}, {follows}."
    next_time = None
    if progress.rounds_drawn < planned and (
        fixed_at := next_fixed_time(page.event, stage, progress.played_rounds)
    ):
        detail, next_time = on, ("The next round starts", fixed_at)
    cap_at = falls_at(page.event, latest.drawn_at)
    if cap_at and cap_at <= clock.now():
        cap_at, detail = None, f"Time is up, so this lap of turns is the last. {detail}"
    return Banner(headline, detail, cap_at=cap_at, next_time=next_time)


def _for_entrant(page: Overview, general: Banner) -> Banner:
    mine = page.mine
    assert mine is not None
    if page.my_status is Status.DISQUALIFIED:
        own = (
            one for one in page.excerpt.sanctions if one.entry_id == mine.id and not one.is_penalty
        )
        why = "".join(f" {sentence(one.reason)}" for one in own)
        return replace(general, detail=f"You have been disqualified.{why} {general.detail}")
    if not page.is_still_in:
        return replace(general, detail=f"You have played your last match. {general.detail}")
    if page.my_status is Status.WITHDRAWN:
        if free_places(page.event) < 1:
            return replace(general, detail="You have withdrawn, and someone has taken your place.")
        detail = "You have withdrawn. You can come back while the event is on."
        return replace(general, detail=detail, come_back="Come back")
    is_paused = mine.entry.status == Status.AWAY
    if page.my_status is Status.AWAY and not is_paused:
        detail = "You missed your table, so you will not be seated until you say that you are here."
        return replace(general, detail=detail, come_back=_HERE)
    is_seating = page.view.allows_pausing and general.counts_to is not None
    general = replace(general, offers_pause=is_seating and not is_paused)
    if at_table := _at_table(page, mine, general):
        return at_table
    if is_paused and is_seating:
        detail = "You have paused, and will not be seated until you rejoin."
        return replace(general, detail=detail, come_back="Rejoin")
    return _between_tables(page, mine, general)


def _at_table(page: Overview, mine: Lineup, general: Banner) -> Banner | None:
    if (played := page.my_match) is None:
        return None
    if played.match.seats.filter(player=page.viewer, has_left=False).exists():
        if agreement := standing_agreement(played):
            return _after_report(replace(general, table=played), agreement, page.viewer)
        if page.view.pause:
            return replace(general, table=played)
        then = " You pause after it." if mine.entry.status == Status.AWAY else ""
        ready = replace(general, headline="Your table is ready", counts_to=None, table=played)
        return replace(ready, detail=f"{played.title}.{then}", come_back="Play on" if then else "")
    if mine.entry.back_at is None or mine.entry.back_at < played.match.created_at:
        detail = "Your table plays on without you. Say that you are here for the next one."
        return replace(general, detail=detail, come_back=_HERE)
    return None


def _after_report(general: Banner, agreement: Agreement, viewer: Player | None) -> Banner:
    assert general.table is not None
    member, step = agreement.member(viewer), "See the scores"
    if member in agreement.disputers:
        headline = "You do not agree on the scores"
        detail = "They count only when you confirm them, or a referee enters them."
    elif agreement.asks(viewer):
        headline, step = "Please confirm the scores", "Check the scores"
        detail = "Another player has reported them. Confirm them, or dispute them."
        if member in agreement.absentees:
            detail = "Another player has marked you absent. Confirm that, or dispute it."
    elif agreement.report.is_disputed:
        headline, detail = "The scores are disputed", "Please stay at the table for the referee."
    else:
        headline = "The scores are reported"
        detail = "They count once another player or a referee confirms them."
        if agreement.absentees:
            detail = "Someone is marked absent. They or a referee have to confirm that."
    detail = f"{general.table.title}. {detail}"
    return replace(general, headline=headline, detail=detail, counts_to=None, report_step=step)


def _between_tables(page: Overview, mine: Lineup, general: Banner) -> Banner:
    stage, stay = page.view.current, stay_for(page.event)
    if _held_up(page):
        return replace(general, detail=f"{general.detail} {stay}")
    for wait in stage.waits:
        if wait["code"] == "opponents" and mine.id in wait["entrants"]:
            return replace(general, detail=spell_for(page.event, wait["message"]))
    if not (stage.format.has_rounds or general.counts_to):
        return general  # An arena whose time is up seats nobody.
    own, drawn = page.excerpt.facts_of(stage), page.view.progress(stage).rounds_drawn
    latest = (table for table in own.tables if table.round == drawn)
    if not general.counts_to and any(table.sides == (mine.id,) for table in latest):
        return replace(general, detail=f"You have a bye this round. {general.detail} {stay}")
    if mine.id in own.by_id and drawn + bool(general.counts_to) in own.by_id[mine.id].excused:
        which = "the next" if general.counts_to else "this"
        return replace(general, detail=f"You sit out {which} round. {general.detail}")
    return replace(general, detail=f"{general.detail} {stay}")


def _after(page: Overview) -> Banner:
    count, winners = page.winners.get(1, (0, []))
    rank = page.mine.entry.rank if page.mine else None
    if not count:
        headline = "No winner"
    elif not winners:
        headline = "You share the win!" if rank == 1 else f"{count} share the win"
    elif any(page.viewer in team.players for team in winners):
        headline = "You win!" if len(winners) == 1 else "You share the win!"
    elif len(winners) > 1:
        headline = f"{listed(team.name for team in winners)} share the win"
    else:
        headline = f"{winners[0].name} {ngettext('wins', 'win', len(winners[0].players))}"
    placed = f"You came {ordinal(rank)} of {page.view.summary.entrants}. " if rank else ""
    below = "results are" if page.event.is_over_the_board else "matches can be replayed"
    return Banner(headline, f"{placed}The event is over, and its {below} below.")
