"""Scores from real boards: a referee enters them, or one side reports and another confirms."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace

from django.db import IntegrityError, transaction

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.events import news
from tournaments.events.actions.control import calls
from tournaments.events.changes import REFRESH_TASK, changing, hold_still
from tournaments.events.decisions import own_tables
from tournaments.events.ended_calls import close_calls_at
from tournaments.events.models import Decision, EntryPlayer, Event, ScoreReport, TableMatch
from tournaments.events.news import News
from tournaments.events.reads import scoresheets
from tournaments.events.reads.agreement import Agreement, agreement_on, standing_agreement
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.scoresheets import Scoresheet
from tournaments.events.reads.seating import Seating
from tournaments.events.reads.sitters import lineups_in
from tournaments.events.staff_actions import referee_action
from tournaments.formats.facts import GONE
from tournaments.matches import rulings
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.messages import Wording
from tournaments.notices.outbox import notify, retract_notices
from tournaments.organizations import audit
from tournaments.players.models import Player

REPORTED = "scores-reported"
"""The kind of notice that asks for a confirmation."""
ENTERED = "scores-entered"

_ENTERED = Wording(
    "result.entered", "A referee has entered your result for {match}: {result}. Wrong? Tell them."
)
_CONFIRMED = Wording(
    "result.confirmed", "Your result for {match} is {result}. If that is wrong, tell a referee."
)
_PLEASE_CONFIRM = Wording(
    "result.reported", "Scores have been reported for {match}. Please confirm them."
)


@referee_action
def enter_scores(actor: Player, event: Event, match_id: str, sheet: Scoresheet) -> Outcome:
    """A match's first result. Changing it afterwards is a correction."""
    seating = _open_match(event, match_id)
    played = seating.played
    own_tables.require_impartial(actor, event, played)
    # At their own table it is one player's word, which no other side has confirmed.
    source = Source.REFEREE if own_tables.is_own_table(actor, played) else Source.OVER_THE_BOARD
    outcome = scoresheets.outcome_of(played.match, sheet, source)
    _require_no_points_after_leaving(event, seating, sheet)
    _settle(actor, event, played, outcome)
    close_calls_at(event, match_id, actor)
    return outcome


def report_scores(actor: Player, event_id: str, match_id: str, sheet: Scoresheet) -> ScoreReport:
    """It replaces the side's own report, or one at a table that has had a dispute.

    The dispute outlasts it, and whoever's report is replaced by another side's is now part of it.
    """
    if not any(side.is_absent for side in sheet):
        # A first report that calls no referee touches only its table, so a hall's go side by side
        # and raise no version. Of two at one table the database takes one, and the other goes on.
        with suppress(IntegrityError), transaction.atomic():
            if event := hold_still(event_id):
                seating = _open_match(event, match_id)
                if not hasattr(seating.played, "report"):
                    nudge(REFRESH_TASK, f"event:{event_id}")
                    return _report(actor, event, seating, sheet)
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        return _report(actor, event, _open_match(event, match_id), sheet)


def _report(actor: Player, event: Event, seating: Seating, sheet: Scoresheet) -> ScoreReport:
    played, member = seating.played, _seated(actor, seating)
    standing = standing_agreement(played, seating)
    earlier = standing.report if standing else None
    is_anothers = earlier is not None and earlier.entry_id != member.entry_id
    if earlier and is_anothers and not earlier.disputers:
        raise Refusal("already_reported", "Another side has reported. Confirm or dispute that.")
    outcome = scoresheets.outcome_of(played.match, sheet, Source.OVER_THE_BOARD)
    _require_no_points_after_leaving(event, seating, sheet)
    report = ScoreReport(
        table_match=played,
        entry_id=member.entry_id,
        reported_by=actor,
        places=list(outcome.places),
        scores=list(outcome.scores),
        forfeits=list(outcome.forfeits),
        agreed=[member.pk],
        created_at=clock.now(),
    )
    if standing and _figures(standing.report) == _figures(report):
        _agree(actor, event, played, standing, member)
        return standing.report
    if earlier:
        overruled = earlier.agreed[:1] if is_anothers else []
        report.disputers = sorted({*earlier.disputers, *overruled})
        earlier.delete()  # A new key, so that nobody confirms scores that they have not seen.
    report.save()
    agreement = agreement_on(seating, report)
    _ask_to_confirm(played, agreement)
    if agreement.absentees:
        word = "I have reported that someone at our table is absent. Please confirm it."
        calls.open_call(event, actor, word, rings_again=not (standing and standing.absentees))
    return report


def confirm_report(actor: Player, event_id: str, match_id: str, report_id: int) -> bool:
    """Says whether that made it the result. It may still wait for someone else."""
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        played, agreement, member = _report_to_answer(actor, event, match_id, report_id)
        return _agree(actor, event, played, agreement, member)


def dispute_report(actor: Player, event_id: str, match_id: str, report_id: int) -> None:
    """From now on, no report on this match counts without the actor's word or a referee's."""
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        played, agreement, member = _report_to_answer(actor, event, match_id, report_id)
        report, is_new = agreement.report, member not in agreement.disputers
        report.agreed = [one for one in report.agreed if one != member.pk]
        report.disputers = sorted({*report.disputers, member.pk})
        report.save(update_fields=["agreed", "disputers"])
        _stop_asking(played, [one for one in agreement.members if one not in agreement.awaited])
        _stop_asking(played, [member])
        calls.open_call(event, actor, "I dispute the reported scores.", rings_again=True)
        if is_new:
            text = "Disputed the scores that {who} reported for {match}."
            audit.record(
                actor, event, "report-disputed", text, who=report.reported_by, match=played.title
            )


def _require_no_points_after_leaving(event: Event, seating: Seating, sheet: Scoresheet) -> None:
    """A round robin keeps a seat for someone who has left, and the others play on without them."""
    played = seating.played
    scored = [entry for entry, side in zip(played.sides, sheet, strict=True) if not side.is_absent]
    for entry in (member.entry for member in seating.members):
        if entry.pk not in scored or entry.status not in GONE:
            continue
        kinds = (Decision.Kind.WITHDRAWAL, Decision.Kind.DISQUALIFICATION)
        leavings = event.decisions.filter(kind__in=kinds, entries__contains=[entry.pk])
        left = leavings.order_by("pk").last()
        if left and left.last_table is not None and left.last_table < played.table_id:
            raise Refusal(
                "left_before_draw",
                f"{lineups_in(event, seating)[entry.pk].name} left the event before this table was"
                " drawn. Mark them as absent, or bring them back into the event first.",
            )


def _figures(report: ScoreReport) -> tuple[list[int], ...]:
    return report.places, report.scores, report.forfeits


def _agree(
    actor: Player, event: Event, played: TableMatch, agreement: Agreement, member: EntryPlayer
) -> bool:
    report = agreement.report
    is_bystander = member.entry_id != report.entry_id and member not in agreement.awaited
    if report.is_disputed and is_bystander and member.pk not in report.agreed:
        raise Refusal(
            "disputed", "These scores are disputed. They wait for whoever disagrees, or a referee."
        )
    if member.pk not in report.agreed:
        report.agreed.append(member.pk)
        report.save(update_fields=["agreed"])
    if not agreement.is_complete:
        _stop_asking(played, [member])
        return False
    sheet = scoresheets.sheet_of(played.match, report)
    outcome = scoresheets.outcome_of(played.match, sheet, Source.OVER_THE_BOARD)
    _settle(actor, event, played, outcome, agreement)
    return True


def _open_match(event: Event, match_id: str) -> Seating:
    played = scoresheets.find_match(event, match_id)
    if not played.match.is_over_the_board:
        raise Refusal("played_online", "This match is played on the site, which keeps its score.")
    if played.match.revision:
        raise Refusal("result_changed", "This match has just been given a result. Look at it.")
    return Seating(played)


def _seated(actor: Player, seating: Seating) -> EntryPlayer:
    member = next((one for one in seating.members if one.player_id == actor.pk), None)
    if member is None or seating.has_left(actor):
        raise Refusal("not_seated", "Only those who play at this table can do that.")
    return member


def _report_to_answer(
    actor: Player, event: Event, match_id: str, report_id: int
) -> tuple[TableMatch, Agreement, EntryPlayer]:
    seating = _open_match(event, match_id)
    member, agreement = _seated(actor, seating), standing_agreement(seating.played, seating)
    if agreement is None or agreement.report.pk != report_id:
        raise Refusal("report_changed", "The report has just changed. Look at it again.")
    if agreement.report.entry_id == member.entry_id and member not in agreement.disputers:
        raise Refusal("own_report", "Another side has to confirm what yours has reported.")
    return seating.played, agreement, member


def _ask_to_confirm(played: TableMatch, agreement: Agreement) -> None:
    _stop_asking(played, agreement.members)
    asked = [one.player_id for one in agreement.members if agreement.asks(one.player)]
    notify(asked, REPORTED, _PLEASE_CONFIRM(match=played.title), played.match.get_absolute_url())


def _stop_asking(played: TableMatch, members: Iterable[EntryPlayer]) -> None:
    retract_notices([one.player_id for one in members], path=played.match.get_absolute_url())


def _tell(
    event: Event,
    played: TableMatch,
    results: Iterable[tuple[Lineup, str]],
    wording: Wording,
    besides: Collection[int],
) -> None:
    """Those who have not seen the scores, and may not even have been there."""
    told = [
        (Lineup(team.entry, (one,)), News(ENTERED, wording(match=played.title, result=result)))
        for team, result in results
        for one in team.players
        if one.pk not in besides
    ]
    news.tell(event, told, replacing=[ENTERED])


def _settle(
    actor: Player,
    event: Event,
    played: TableMatch,
    outcome: Outcome,
    agreement: Agreement | None = None,
) -> None:
    rulings.rule_result(played.match_id, replace(outcome, decided_by=actor.pk), replaces=0)
    ScoreReport.objects.filter(table_match=played).delete()
    roster, words = lineups_in(event, Seating(played)), scoresheets.in_words(played.match, outcome)
    teams = [roster[entry] for entry in played.sides]
    results = zip(teams, words, strict=True)
    sides, details = scoresheets.for_the_log(teams, words)
    details["match"] = played.title
    if agreement:
        action, text = "scores-confirmed", f"Confirmed {{reporter}}'s report of {{match}}: {sides}."
        details["reporter"] = agreement.report.reported_by
        agreed = {one.player_id for one in agreement.members if one.pk in agreement.report.agreed}
        _tell(event, played, results, _CONFIRMED, besides=agreed)
    else:
        action = "scores-entered"
        text = f"Entered {{match}}: {sides}." + own_tables.remark(actor, played)
        _tell(event, played, results, _ENTERED, besides={actor.pk})
    audit.record(actor, event, action, text, reason="", is_public=True, **details)
