"""The words that staff have typed for others to read, and removing some while the rest stays."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from games.refusal import Refusal
from tournaments.events.changes import EVENTS, changing, note_change
from tournaments.events.models import Event
from tournaments.fair_play import moderators, takedowns
from tournaments.fair_play.models import Decision
from tournaments.fair_play.publications import Publication, kind_of, series_of
from tournaments.matches.models import LogEntry, Match, Result
from tournaments.matches.referee.entries import EntryKind
from tournaments.messages import Wording, rewritten
from tournaments.notices.models import Notice
from tournaments.notices.outbox import refresh_pages
from tournaments.organizations.models import Organization
from tournaments.organizations.models.organizations import new_slug
from tournaments.organizations.redaction import save_redacted
from tournaments.players.models import Player
from tournaments.ranked.models import Ladder
from tournaments.ratings.models import Trophy

REMOVED = "(Removed by a moderator.)"

_ERASED = Wording(
    "takedown.words", "A moderator has removed words from {name}. The reason given: {reason}"
)


@dataclass(frozen=True, slots=True)
class Words:
    part: str
    """`name`, `description`, or what it is and a number, such as `announcement:12`."""
    label: str
    text: str


def words_of(publication: Publication) -> list[Words]:
    """A text that stands in several places is listed once, and removed from them all."""
    found = [Words("name", "Name", publication.name)]
    if isinstance(publication, Organization):
        found.append(Words("address", "Address", publication.slug))
    found.append(Words("description", "Description", publication.description))
    remarks = {one.text: one for one in _remarks(publication)}
    return [one for one in (*found, *remarks.values()) if one.text not in ("", REMOVED)]


@transaction.atomic
def erase_words(
    actor: Player, publication: Publication, parts: Collection[str], reason: str
) -> None:
    """The moderators' log keeps what they were."""
    reason = takedowns.begin_decision(actor, publication, reason)
    chosen = [one for one in words_of(publication) if one.part in parts]
    if not chosen or len(chosen) != len(set(parts)):
        raise Refusal("bad_parts", "Choose one or more of the texts that it has now.")
    for one in chosen:
        is_name = one.part == "name"
        _reword_notices(publication, one.text, _unnamed(publication) if is_name else REMOVED)
        if one.part in ("name", "description", "address"):
            _erase_own(actor, publication, one.part)
        elif isinstance(publication, Event):
            _erase_remark(actor, publication, one.text)
        elif isinstance(publication, Ladder):
            publication.challenges.filter(reason=one.text).update(reason=REMOVED)
        publication.refresh_from_db()
        moderators.record(actor, Decision.Action.ERASE, publication, reason, words=one.text)
    if isinstance(publication, Event):
        note_change(publication.pk, actor)
    else:
        refresh_pages(f"{kind_of(publication)}:{publication.pk}")
    refresh_pages(EVENTS)
    takedowns.tell_staff(publication, _ERASED(name=takedowns.name_of(publication), reason=reason))


def _unnamed(publication: Publication) -> str:
    return f"Unnamed {kind_of(publication)}"


def _remarks(publication: Publication) -> Iterator[Words]:
    if isinstance(publication, Ladder):
        for key, text in publication.challenges.exclude(reason="").values_list("pk", "reason"):
            yield Words(f"challenge:{key}", "Reason for a ruling", text)
    if isinstance(publication, Event):
        logged = publication.audit_entries.filter(is_public=True).exclude(reason="")
        for key, text in logged.order_by("pk").values_list("pk", "reason"):
            yield Words(f"log:{key}", "Reason in its log", text)
        for key, text in publication.pauses.order_by("pk").values_list("pk", "reason"):
            yield Words(f"pause:{key}", "Reason for a pause", text)
        for key, text in publication.announcements.values_list("pk", "text"):
            yield Words(f"announcement:{key}", "Announcement", text)


def _erase_own(actor: Player, publication: Publication, part: str) -> None:
    """From every date of an event that has the same words."""
    rows = type(publication).objects.filter(pk=publication.pk)
    if part != "description" and isinstance(publication, Organization):
        # The address goes with the name too, since it was most likely made from it.
        Organization.objects.filter(pk=publication.pk).update(slug=new_slug())
    if part == "address":
        return
    old = getattr(publication, part)
    new = _unnamed(publication) if part == "name" else ""
    if isinstance(publication, Event):
        rows = series_of(publication).filter(**{part: old})
        for event in rows:
            replace_words(actor, event, old, new)
        # A date that was reworded by itself keeps the series' words for the next one.
        for event in series_of(publication).filter(usual_words__contains={part: old}):
            Event.objects.filter(pk=event.pk).update(usual_words=event.usual_words | {part: new})
    if part == "name":
        keys = [str(key) for key in rows.values_list("pk", flat=True)]
        Trophy.objects.filter(kind=kind_of(publication), key__in=keys).update(title=new)
    rows.update(**{part: new})


def _erase_remark(actor: Player, event: Event, text: str) -> None:
    with changing(event.pk):
        event.announcements.filter(text=text).delete()
        event.pauses.filter(reason=text).update(reason=REMOVED)
        event.sanctions.filter(reason=text).update(reason=REMOVED)
        Event.objects.filter(pk=event.pk, cancel_reason=text).update(cancel_reason=REMOVED)
        replace_words(actor, event, text, REMOVED)
        # A ruling's reason is in the match's log too, and `verify` compares the two.
        ruled = Result.objects.filter(
            match__at_table__table__round__stage__event=event, reason=text
        )
        for entry in LogEntry.objects.filter(match__in=ruled.values("match"), kind=EntryKind.RULED):
            if entry.body.get("reason") == text:
                LogEntry.objects.filter(pk=entry.pk).update(body=entry.body | {"reason": REMOVED})
        ruled.update(reason=REMOVED)


def _reword_notices(publication: Publication, old: str, new: str) -> None:
    """Those about its own pages and, for an event, about its other dates and its tables."""
    about = Q(path__startswith=publication.get_absolute_url())
    if isinstance(publication, Event):
        events = series_of(publication)
        matches = Match.objects.filter(at_table__table__round__stage__event__in=events)
        about |= Q(path__in=[event.get_absolute_url() for event in events])
        about |= Q(path__in=[match.get_absolute_url() for match in matches.only("pk")])
    elif isinstance(publication, Ladder):
        about |= Q(player__rungs__ladder=publication)
    elif isinstance(publication, Organization):
        about |= Q(player__memberships__organization=publication)

    def reword(text: str) -> str:
        # A table's title begins with its event's name.
        is_old = text == old or text.startswith(f"{old}, ")
        return new + text.removeprefix(old) if is_old else text

    changed = []
    for notice in Notice.objects.filter(about).distinct():
        reworded = [rewritten(one, reword) for one in (notice.message, notice.letter)]
        if reworded != [notice.message, notice.letter]:
            notice.message, notice.letter = reworded
            changed.append(notice)
    Notice.objects.bulk_update(changed, ["message", "letter"], batch_size=500)


def replace_words(actor: Player | None, event: Event, old: str, new: str) -> None:
    """Wherever exactly this is a reason or a detail in the event's log."""
    changes = {}
    for entry in event.audit_entries.all():
        if old and old in (entry.reason, *entry.details.values()):
            changes[entry.pk] = {
                "reason": new if entry.reason == old else entry.reason,
                "details": {key: new if one == old else one for key, one in entry.details.items()},
            }
    save_redacted(actor, changes)
