"""Who may challenge whom. The ladder's page and the service ask the same question here."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from tournaments.core import clock
from tournaments.language import counted
from tournaments.ranked.ladders.timetable import DAY
from tournaments.ranked.models import Challenge, Ladder, Rung

_NO_CONTEST = (Challenge.Ending.VOID, Challenge.Ending.CALLED_OFF)


@dataclass(frozen=True, slots=True)
class Obstacle:
    code: str
    text: str
    until: datetime | None = None


class Situation:
    """Four queries, for any number of players."""

    def __init__(self, ladder: Ladder) -> None:
        now = clock.now()
        self.ladder = ladder
        unended = ladder.challenges.filter(ended_at=None)
        self.open = list(unended.select_related("challenger", "defender").order_by("pk"))
        self.away_until = dict(
            ladder.vacations.filter(ends_at__gt=now).values_list("player", "ends_at")
        )
        # Someone who is suspended cannot answer a challenge, so they count as away.
        suspended = ladder.rungs.filter(player__banned_until__gt=now)
        for player, until in suspended.values_list("player", "player__banned_until"):
            self.away_until[player] = max(until or now, self.away_until.get(player, now))
        self._engaged = {frozenset((one.challenger_id, one.defender_id)) for one in self.open}
        self._sent = Counter(one.challenger_id for one in self.open)
        self._received = Counter(one.defender_id for one in self.open)
        wait = ladder.rematch_days * DAY
        lately = ladder.challenges.filter(ended_at__gt=now - wait).exclude(ending__in=_NO_CONTEST)
        self._rematch_at = {
            frozenset((one.challenger_id, one.defender_id)): one.ended_at + wait
            for one in lately.order_by("ended_at")
            if one.ended_at
        }

    def obstacle(self, mine: Rung, theirs: Rung) -> Obstacle | None:
        me, them = mine.player_id, theirs.player_id
        pair, most = frozenset((me, them)), self.ladder.max_open_challenges
        reach = self.ladder.challenge_range
        if pair in self._engaged:
            return Obstacle("already_challenged", "You two have an open challenge")
        if theirs.place >= mine.place:
            return Obstacle("not_above", "Not above you")
        if mine.place - theirs.place > reach:
            places = counted(reach, "{n} place", "{n} places")
            return Obstacle("out_of_range", f"More than {places} above you")
        if me in self.away_until:
            return Obstacle("on_vacation", "You are on vacation", self.away_until[me])
        if them in self.away_until:
            return Obstacle("defender_on_vacation", "On vacation", self.away_until[them])
        if pair in self._rematch_at:
            return Obstacle("too_soon", "No rematch", self._rematch_at[pair])
        if self._sent[me] >= most:
            return Obstacle("too_many_sent", "Finish a challenge of yours first")
        if self._received[them] >= most:
            return Obstacle("too_many_received", "Busy defending this place")
        return None
