"""What importing a list into an event would do with each of its lines. Nothing is written."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import TextChoices

from games.refusal import Refusal
from tournaments.entrant_lists.entrants import Entrant, EntrantList
from tournaments.events.changes import require_not_over
from tournaments.events.entrants.claim_letters import accounts_at
from tournaments.events.entrants.names import taken_names
from tournaments.events.entrants.registration import admits_late_entry, free_places
from tournaments.events.entrants.roster import require_room
from tournaments.events.models import Ban, Claim, EntryPlayer, Event
from tournaments.events.organizations.roles import require_organizer
from tournaments.events.record import Record
from tournaments.players.lookalikes import NameSet, fold
from tournaments.players.models import Player


class Outcome(TextChoices):
    NEW = "new", "New"
    ACCOUNT = "account", "Has an account"
    WAITLIST = "waitlist", "Waitlist"
    ENTERED = "entered", "Already entered"
    DUPLICATE = "duplicate", "Duplicate"
    BANNED = "banned", "Banned"
    PROBLEM = "problem", "Problem"


@dataclass(frozen=True, slots=True)
class Verdict:
    line: int
    outcome: Outcome
    message: str = ""
    entrant: Entrant | None = None


@dataclass(frozen=True, slots=True)
class ImportPlan:
    verdicts: Sequence[Verdict]
    """The lines that are left out come first, where they are not overlooked."""
    teams: Sequence[Sequence[Entrant]]
    """The entries to make, in order."""
    notes: Sequence[str]

    @property
    def headcount(self) -> int:
        return sum(map(len, self.teams))

    @property
    def left_out(self) -> int:
        return len(self.verdicts) - self.headcount

    @property
    def digest(self) -> str:
        """The same for as long as the import would do the same."""
        return hashlib.sha256(repr((self.verdicts, self.teams)).encode()).hexdigest()


def plan_import(actor: Player, event: Event, listed: EntrantList) -> ImportPlan:
    require_organizer(actor, event)
    require_not_over(event)
    if event.is_running and not admits_late_entry(Record(event)):
        raise Refusal("too_late", "It is too late to add entrants, but you can substitute one.")
    refused = _keep_out(event, listed.entrants)
    refused += [
        Verdict(one.line, Outcome.DUPLICATE if one.is_duplicate else Outcome.PROBLEM, one.message)
        for one in listed.problems
    ]
    refused_lines = {verdict.line for verdict in refused}
    wanted = [one for one in listed.entrants if one.line not in refused_lines]
    teams, surplus = _form_teams(wanted, event.team_size)
    require_room(event, len(teams))
    verdicts = [*_by_line([*refused, *surplus]), *_by_line(_admit(event, teams))]
    return ImportPlan(verdicts, teams, [*listed.notes, *_cautions(event, wanted)])


def _by_line(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: verdict.line)


def _keep_out(event: Event, entrants: Sequence[Entrant]) -> list[Verdict]:
    """By names, and by addresses from the organization's own lists.

    Comparing with accounts' addresses would let an organizer test guesses at whose they are.
    """
    members = EntryPlayer.objects.filter(event=event)
    names = taken_names(event)
    claims = event.claims.filter(player__in=members.values("player"))
    emails = set(claims.values_list("email", flat=True))
    banned = Player.objects.filter(bans__organization=event.organization_id)
    theirs = {"player__in": banned, "event__organization": event.organization_id}
    entered_as = EntryPlayer.objects.filter(**theirs).values_list("name", flat=True)
    bans = Ban.objects.filter(organization=event.organization_id).select_related("player")
    banned_names = NameSet([*(ban.as_banned().name for ban in bans), *entered_as])
    banned_emails = set(Claim.objects.filter(**theirs).values_list("email", flat=True))

    def judge(one: Entrant) -> tuple[Outcome, str] | None:
        if one.email in banned_emails:
            return Outcome.BANNED, "This address is that of someone who is banned."
        if one.name in banned_names:
            return Outcome.BANNED, "Someone of this name is banned. For another, add an initial."
        if one.name in names:
            return Outcome.ENTERED, "For another person of this name, add an initial."
        if one.email in emails:
            return Outcome.ENTERED, "This address was imported under another name."
        return None

    return [Verdict(one.line, *found, one) for one in entrants if (found := judge(one))]


def _form_teams(
    entrants: Sequence[Entrant], size: int
) -> tuple[list[list[Entrant]], list[Verdict]]:
    """A team with too many is left out whole, since any choice among them would be a guess."""
    groups: dict[str | int, list[Entrant]] = {}
    for one in entrants:
        groups.setdefault(fold(one.team) if one.team and size > 1 else one.line, []).append(one)
    surplus = [
        Verdict(one.line, Outcome.PROBLEM, f"This team has {len(team)} players. Keep {size}.", one)
        for team in groups.values()
        if len(team) > size
        for one in team
    ]
    return [team for team in groups.values() if len(team) <= size], surplus


def _admit(event: Event, teams: Sequence[Sequence[Entrant]]) -> list[Verdict]:
    accounts = accounts_at([one.email for team in teams for one in team if one.email])
    free, size, verdicts = free_places(event), event.team_size, []
    for position, team in enumerate(teams):
        for one in team:
            verdict = Verdict(one.line, Outcome.NEW, _company(one, team, size), one)
            if position >= free:
                verdict = replace(verdict, outcome=Outcome.WAITLIST)
            elif one.email in accounts:
                verdict = replace(verdict, outcome=Outcome.ACCOUNT)
            verdicts.append(verdict)
    return verdicts


def _company(one: Entrant, team: Sequence[Entrant], size: int) -> str:
    if partners := [other.name for other in team if other is not one]:
        return f"With {' & '.join(partners)}."
    return "Alone, and will be given a partner." if size > 1 else ""


def _cautions(event: Event, entrants: Sequence[Entrant]) -> list[str]:
    has_seeds, has_teams = any(one.seed for one in entrants), any(one.team for one in entrants)
    cautions = {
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
