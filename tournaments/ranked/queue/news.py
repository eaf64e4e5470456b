"""What the queue tells players, on whatever page they have open."""

from collections.abc import Iterable
from datetime import timedelta

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.messages import Message, Person, Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import notify, refresh_pages, retract_notices, send_notices
from tournaments.players.models import Player
from tournaments.ranked.models import ReadyCheck
from tournaments.ranked.queue.catalogue import get_queue

PATH = "/ranked/"
SUBJECT = "ranked"
RUN_TASK = "events.run_queue"
READY_CHECK = "queue-ready-check"
INVITATION = "queue-invitation"
UPDATE = "queue-update"
WORTH_TELLING_FOR = timedelta(minutes=10)

_FOUND = Wording("queue.match-found", "Match found: {queue}")
_INVITES = Wording("queue.invited", "{who} invites you to play ranked as a team.")


def note_change() -> None:
    refresh_pages(SUBJECT)
    nudge(RUN_TASK)


def tell(player_ids: Iterable[int], message: Message) -> None:
    notify(player_ids, UPDATE, message, PATH, lasts=WORTH_TELLING_FOR)


def call(called: Iterable[tuple[int, ReadyCheck]]) -> None:
    send_notices(
        Notice(
            player_id=player_id,
            kind=READY_CHECK,
            message=_FOUND(queue=get_queue(check.queue).name),
            path=PATH,
            facts={"ready_check": check.pk, "queue": check.queue},
            expires_at=check.expires_at,
        )
        for player_id, check in called
    )


def end_call(player_ids: Iterable[int]) -> None:
    retract_notices(player_ids, path=PATH, kinds=[READY_CHECK])


def invite(inviter: Player, partner: Player) -> None:
    """Once in a while at most, so that asking again and again pesters nobody."""
    now, facts = clock.now(), {"inviter": inviter.pk}
    if not partner.notices.filter(kind=INVITATION, facts=facts, expires_at__gt=now).exists():
        word = _INVITES(who=Person(inviter.pk))
        notify([partner.pk], INVITATION, word, PATH, facts=facts, lasts=WORTH_TELLING_FOR)
