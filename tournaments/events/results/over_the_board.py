"""Scores from real boards: a referee enters them, or one side reports and another confirms."""

from collections.abc import Iterable
from dataclasses import replace

from games.refusal import Refusal
from tournaments import clock
from tournaments.events import audit, news
from tournaments.events.changes import changing
from tournaments.events.control import calls
from tournaments.events.entrants.roster import Lineup, read_roster
from tournaments.events.models import Event, ScoreReport, TableMatch
from tournaments.events.news import NEWS_LASTS, News
from tournaments.events.organizations.roles import require_referee
from tournaments.events.results import own_tables, scoresheets
from tournaments.events.results.scoresheets import Scoresheet
from tournaments.matches import rulings
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.messages import Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player

REPORTED = "scores-reported"
"""The kind of notice that asks for a confirmation."""
ENTERED = "scores-entered"

_ENTERED = Wording(
    "result.entered", "A referee has entered your result for {match}: {result}. Wrong? Tell them."
)
_PLEASE_CONFIRM = Wording(
    "result.reported", "Scores have been reported for {match}. Please confirm them."
)


def enter_scores(actor: Player, event_id: str, match_id: str, sheet: Scoresheet) -> Outcome:
    """A match's first result. Changing it afterwards is a correction."""
    with changing(event_id) as event:
        require_referee(actor, event)
        played = _open_match(event, match_id)
        own_tables.require_impartial(actor, event, played)
        # At their own table it is one player's word, which no other side has confirmed.
        source = Source.REFEREE if own_tables.is_own_table(actor, played) else Source.OVER_THE_BOARD
        outcome = scoresheets.outcome_of(played.match, sheet, source)
        _settle(actor, event, played, outcome)
        calls.close_calls_at(event, match_id, actor)
        return outcome


def report_scores(actor: Player, event_id: str, match_id: str, sheet: Scoresheet) -> ScoreReport:
    """It replaces the side's own report, or one that is disputed."""
    with changing(event_id) as event:
        played = _open_match(event, match_id)
        own, others = _sides_of(actor, event, played)
        earlier = ScoreReport.objects.filter(table_match=played)
        if earlier.filter(disputed_by=None).exclude(entry=own.entry).exists():
            raise Refusal("already_reported", "Another side has reported. Confirm or dispute that.")
        outcome = scoresheets.outcome_of(played.match, sheet, Source.OVER_THE_BOARD)
        earlier.delete()  # A new key, so that nobody confirms scores that they have not seen.
        report = ScoreReport.objects.create(
            table_match=played,
            entry=own.entry,
            reported_by=actor,
            places=list(outcome.places),
            scores=list(outcome.scores),
            forfeits=list(outcome.forfeits),
            created_at=clock.now(),
        )
        _ask_to_confirm(played, others)
        if outcome.source is Source.WALKOVER:
            calls.call_referee(actor, event.pk, "Nobody else is here to confirm our result.")
        return report


def confirm_report(actor: Player, event_id: str, match_id: str, report_id: int) -> None:
    with changing(event_id) as event:
        played, report = _report_to_answer(actor, event, match_id, report_id)
        if report.disputed_by_id not in (None, actor.pk):
            raise Refusal("disputed", "These scores are disputed. A referee has been called.")
        sheet = scoresheets.sheet_of(played.match, report)
        outcome = scoresheets.outcome_of(played.match, sheet, Source.OVER_THE_BOARD)
        _settle(actor, event, played, outcome, report.reported_by)


def dispute_report(actor: Player, event_id: str, match_id: str, report_id: int) -> None:
    with changing(event_id) as event:
        played, report = _report_to_answer(actor, event, match_id, report_id)
        report.disputed_by = actor
        report.save(update_fields=["disputed_by"])
        calls.call_referee(actor, event.pk, "I dispute the reported scores.")
        text = "Disputed the scores that {who} reported for {match}."
        audit.record(
            actor, event, "report-disputed", text, who=report.reported_by, match=played.title
        )


def _open_match(event: Event, match_id: str) -> TableMatch:
    played = scoresheets.find_match(event, match_id)
    if not played.match.is_over_the_board:
        raise Refusal("played_online", "This match is played on the site, which keeps its score.")
    if played.match.revision:
        raise Refusal("result_changed", "This match has just been given a result. Look at it.")
    return played


def _sides_of(actor: Player, event: Event, played: TableMatch) -> tuple[Lineup, list[Lineup]]:
    """The actor's own side, and the others."""
    roster = read_roster(event)
    teams = [roster[entry] for entry in played.sides]
    own = next((team for team in teams if actor in team.players), None)
    if own is None or played.match.seats.filter(player=actor, has_left=True).exists():
        raise Refusal("not_seated", "Only those who play at this table can do that.")
    return own, [team for team in teams if team is not own]


def _report_to_answer(
    actor: Player, event: Event, match_id: str, report_id: int
) -> tuple[TableMatch, ScoreReport]:
    played = _open_match(event, match_id)
    own, _ = _sides_of(actor, event, played)
    report = ScoreReport.objects.filter(table_match=played).first()
    if report is None or report.pk != report_id:
        raise Refusal("report_changed", "The report has just changed. Look at it again.")
    if report.entry_id == own.id:
        raise Refusal("own_report", "Another side has to confirm what yours has reported.")
    return played, report


def _ask_to_confirm(played: TableMatch, teams: list[Lineup]) -> None:
    path = played.match.get_absolute_url()
    retract_notices(played.match.seats.values("player"), path=path)
    word = _PLEASE_CONFIRM(match=played.title)
    until = clock.now() + NEWS_LASTS
    send_notices(
        Notice(player_id=player.pk, kind=REPORTED, message=word, path=path, expires_at=until)
        for team in teams
        for player in team.people
    )


def _tell_accounts(
    actor: Player, event: Event, played: TableMatch, results: Iterable[tuple[Lineup, str]]
) -> None:
    """They are rated on the referee's word alone, and may not even have been there."""
    told = [
        (Lineup(team.entry, (one,)), News(ENTERED, _ENTERED(match=played.title, result=result)))
        for team, result in results
        for one in team.players
        if one.user_id and one != actor
    ]
    news.tell(event, told, replacing=[ENTERED])


def _settle(
    actor: Player,
    event: Event,
    played: TableMatch,
    outcome: Outcome,
    reporter: Player | None = None,
) -> None:
    rulings.rule_result(played.match_id, replace(outcome, decided_by=actor.pk), replaces=0)
    ScoreReport.objects.filter(table_match=played).delete()
    roster, words = read_roster(event), scoresheets.in_words(played.match, outcome)
    teams = [roster[entry] for entry in played.sides]
    sides, details = scoresheets.for_the_log(teams, words)
    action, text = "scores-entered", "Entered {match}"
    if reporter:
        action, text = "scores-confirmed", "Confirmed {reporter}'s report of {match}"
        details["reporter"] = reporter
    details["match"] = played.title
    text += f": {sides}."
    if not reporter:
        text += own_tables.remark(actor, played)
        _tell_accounts(actor, event, played, zip(teams, words, strict=True))
    audit.record(actor, event, action, text, reason="", is_public=True, **details)
