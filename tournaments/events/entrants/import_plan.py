"""What importing a list into an event would do with each of its lines. Nothing is written."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from django.conf import settings
from django.db.models import TextChoices

from games.refusal import Refusal
from tournaments.entrant_lists.entrants import Entrant, EntrantList
from tournaments.events import inviting
from tournaments.events.changes import require_not_over
from tournaments.events.entrants.admissions import find_account, names_an_account
from tournaments.events.entrants.bot_policy import require_admitted
from tournaments.events.entrants.entry_invitations import needs_invitation
from tournaments.events.entrants.names import taken_names
from tournaments.events.entrants.registration import admits_late_entry, free_places
from tournaments.events.entrants.roster import entry_of, require_room
from tournaments.events.models import Ban, Claim, EntryInvitation, EntryPlayer, Event
from tournaments.events.organizations.roles import require_organizer
from tournaments.events.record import Record
from tournaments.players.lookalikes import NameSet, fold
from tournaments.players.models import Player


class Outcome(TextChoices):
    NEW = "new", "New"
    INVITED = "invited", "Will be invited"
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
    accounts: Mapping[Entrant, Player]
    """Whom the lines with an @ name."""
    invited: Mapping[Entrant, Entrant | None]
    """Those of them who have to accept first, each with their partner in the list."""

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
    if event.is_running and not admits_late_entry(Record(event)):
        raise Refusal("too_late", "It is too late to add entrants, but you can substitute one.")
    accounts, refused = _find_accounts(actor, event, listed.entrants)
    refused += _keep_out(event, [one for one in listed.entrants if not names_an_account(one.name)])
    refused += [
        Verdict(one.line, Outcome.DUPLICATE if one.is_duplicate else Outcome.PROBLEM, one.message)
        for one in listed.problems
    ]
    refused_lines = {verdict.line for verdict in refused}
    wanted = [one for one in listed.entrants if one.line not in refused_lines]
    lineups, surplus = _form_teams(wanted, event.team_size)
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
    return ImportPlan(
        [*_by_line([*refused, *surplus]), *_by_line(admitted)], teams, notes, accounts, invited
    )


def _by_line(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: verdict.line)


def _find_accounts(
    actor: Player, event: Event, entrants: Sequence[Entrant]
) -> tuple[dict[Entrant, Player], list[Verdict]]:
    """Each "@name" is judged as it is when it is added by hand."""
    named = [one for one in entrants if names_an_account(one.name)]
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
        inviting.require_may_invite(actor, player, earlier, EntryInvitation.objects.all())
    return player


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


def _admit(
    event: Event, teams: Sequence[Sequence[Entrant]], invited: Collection[Entrant]
) -> list[Verdict]:
    free, size, verdicts = free_places(event), event.team_size, []
    for team in teams:
        free -= any(one not in invited for one in team)
        for one in team:
            verdict = Verdict(one.line, Outcome.NEW, _company(one, team, size), one)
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
