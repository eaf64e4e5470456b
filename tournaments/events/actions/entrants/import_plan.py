"""What importing a list into an event would do with each of its lines. Nothing is written."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from django.conf import settings
from django.db.models import TextChoices

from games.refusal import Refusal
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.lines import Entrant
from tournaments.events.changes import require_not_over
from tournaments.events.entries.entry_invitations import needs_invitation
from tournaments.events.entries.listed_before import Known, recognize
from tournaments.events.entries.requirements import require_admitted
from tournaments.events.entries.roster import require_room
from tournaments.events.entries.selection import find_account
from tournaments.events.models import EntryInvitation, Event
from tournaments.events.reads.eligibility import admits_late_entry, free_places
from tournaments.events.reads.lineups import entry_of
from tournaments.events.reads.outline import Outline
from tournaments.events.rights import require_organizer
from tournaments.organizations import place_offers
from tournaments.players.lookalikes import fold
from tournaments.players.models import Player


class Outcome(TextChoices):
    NEW = "new", "New"
    INVITED = "invited", "Will be invited"
    WAITLIST = "waitlist", "Waitlist"
    ENTERED = "entered", "Already entered"
    DUPLICATE = "duplicate", "Duplicate"
    UNTICKED = "unticked", "Unticked"
    BANNED = "banned", "Banned"
    PROBLEM = "problem", "Problem"


@dataclass(frozen=True, slots=True)
class Verdict:
    line: int
    outcome: Outcome
    message: str = ""
    entrant: Entrant | None = None
    can_tick: bool = False
    """It is left out, but the organizer can say that it is someone to enter."""

    @property
    def is_added(self) -> bool:
        return self.outcome in (Outcome.NEW, Outcome.INVITED, Outcome.WAITLIST)


@dataclass(frozen=True, slots=True)
class ImportPlan:
    verdicts: Sequence[Verdict]
    """The lines that are left out come first, where they are not overlooked."""
    teams: Sequence[Sequence[Entrant]]
    """The entries to make, in order."""
    notes: Sequence[str]
    accounts: Mapping[Entrant, Player]
    """Whom the lines with an @ name."""
    invited: Mapping[Entrant, Entrant | None]
    """Those of them who have to accept first, each with their partner in the list."""
    is_repeat: bool
    """Some of the list are in the event already."""

    @property
    def adds_anyone(self) -> bool:
        return bool(self.teams or self.invited)

    @property
    def invited_count(self) -> int:
        return len(self.invited)

    @property
    def headcount(self) -> int:
        return sum(map(len, self.teams))

    @property
    def left_out(self) -> int:
        return len(self.verdicts) - self.headcount - self.invited_count

    @property
    def digest(self) -> str:
        """The same for as long as the import would do the same."""
        return hashlib.sha256(repr((self.verdicts, self.teams)).encode()).hexdigest()


def plan_import(actor: Player, event: Event, listed: EntrantList) -> ImportPlan:
    require_organizer(actor, event)
    require_not_over(event)
    if event.is_running and not admits_late_entry(Outline(event)):
        raise Refusal("too_late", "It is too late to add entrants, but you can substitute one.")
    accounts, refused = _find_accounts(actor, event, listed.entrants)
    refused += [_kept_out(one, known) for one, known in recognize(event, listed).items()]
    kept_out = {verdict.entrant for verdict in refused}
    wanted = [one for one in listed.entrants if one not in kept_out]
    refused += [
        Verdict(one.line, Outcome(one.cause), one.message, one.entrant, one.entrant is not None)
        for one in listed.problems
    ]
    lineups = _form_teams(wanted, event.team_size)
    invited = {
        one: next((other for other in team if other is not one), None)
        for team in lineups
        for one in team
        if one in accounts and needs_invitation(accounts[one], actor)
    }
    teams = [rest for team in lineups if (rest := [one for one in team if one not in invited])]
    require_room(event, len(teams))
    admitted = _admit(event, lineups, invited)
    notes = [*listed.notes, *_cautions(event, wanted, invited)]
    is_repeat = any(verdict.outcome == Outcome.ENTERED for verdict in refused)
    verdicts = [*_by_line(refused), *_by_line(admitted)]
    return ImportPlan(verdicts, teams, notes, accounts, invited, is_repeat)


def _by_line(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: verdict.line)


def _find_accounts(
    actor: Player, event: Event, entrants: Sequence[Entrant]
) -> tuple[dict[Entrant, Player], list[Verdict]]:
    """Each "@name" is judged as it is when it is added by hand."""
    named = [one for one in entrants if one.is_account]
    if len(named) > (most := settings.LIMITS.invitations_a_day):
        message = f"You can invite {most:,} accounts a day. Take out some of the lines with an @."
        raise Refusal("too_many_invitations", message)
    outcomes = {"already_entered": Outcome.ENTERED, "banned": Outcome.BANNED}
    accounts, refused = {}, []
    for one in named:
        try:
            accounts[one] = _require_addable(actor, event, find_account(event, one.name))
        except Refusal as refusal:
            outcome = outcomes.get(refusal.code, Outcome.PROBLEM)
            refused.append(Verdict(one.line, outcome, refusal.message, one))
    return accounts, refused


def _require_addable(actor: Player, event: Event, player: Player) -> Player:
    if entry_of(player, event):
        raise Refusal("already_entered", "They are in this event already.")
    require_admitted(event, [player])
    if needs_invitation(player, actor):
        earlier = event.invitations.filter(player=player).first()
        if earlier and earlier.is_open:
            raise Refusal("already_entered", "They are invited already, and have not answered yet.")
        place_offers.require_may_invite(actor, player, earlier, EntryInvitation.objects.all())
    return player


def _kept_out(one: Entrant, known: Known) -> Verdict:
    return Verdict(
        one.line, Outcome(known.outcome), known.message, one, can_tick=not known.is_certain
    )


def _form_teams(entrants: Sequence[Entrant], size: int) -> list[list[Entrant]]:
    """Those of a team with too many enter alone, since any choice among them would be a guess."""
    if size == 1:
        return [[one] for one in entrants]
    groups: dict[str | int, list[Entrant]] = {}
    for one in entrants:
        groups.setdefault(fold(one.team) if one.team else one.line, []).append(one)
    teams = []
    for group in groups.values():
        remark = f"This team has {len(group)} players, and a team is {size}."
        teams += [group] if len(group) <= size else [[one.remarked(remark)] for one in group]
    return teams


def _admit(
    event: Event, teams: Sequence[Sequence[Entrant]], invited: Collection[Entrant]
) -> list[Verdict]:
    free, size, verdicts = free_places(event), event.team_size, []
    for team in teams:
        free -= any(one not in invited for one in team)
        for one in team:
            message = " ".join(filter(None, (*one.remarks, _company(one, team, size))))
            verdict = Verdict(one.line, Outcome.NEW, message, one)
            if one in invited:
                verdict = replace(verdict, outcome=Outcome.INVITED)
            elif free < 0:
                verdict = replace(verdict, outcome=Outcome.WAITLIST)
            verdicts.append(verdict)
    return verdicts


def _company(one: Entrant, team: Sequence[Entrant], size: int) -> str:
    if partners := [other.name for other in team if other is not one]:
        return f"With {' & '.join(partners)}."
    return "Alone, and will be given a partner." if size > 1 else ""


def _cautions(event: Event, entrants: Sequence[Entrant], invited: Collection[Entrant]) -> list[str]:
    has_seeds, has_teams = any(one.seed for one in entrants), any(one.team for one in entrants)
    cautions = {
        "A name with an @ is invited, and is in the event once that person accepts.": bool(invited),
        "An invitation keeps no seed. Set it once they have accepted.": (
            any(one.seed for one in invited)
        ),
        "This event is not played in teams, so everyone enters alone.": (
            has_teams and event.team_size == 1
        ),
        "The event has started, so these entrants are seeded last, whatever the list says.": (
            has_seeds and event.is_running
        ),
        "This event has a check-in. Whoever is not checked in at the start is left out.": (
            event.check_in_s is not None and event.is_yet_to_start
        ),
    }
    return [caution for caution, applies in cautions.items() if applies]
