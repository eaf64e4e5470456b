"""A ladder for tests. Its players are named by letters, and start in alphabetical order."""

from datetime import timedelta

from games.registry import get_game
from tests.tournaments.events.cup import person
from tournaments.core import clock
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.ranked.ladders import challenging, joining, organizing, verification
from tournaments.ranked.ladders.challenging import Offer
from tournaments.ranked.ladders.driver import advance_challenge
from tournaments.ranked.ladders.terms import Terms
from tournaments.ranked.models import Challenge, Ladder, Move
from workers.matches import settle_results

DAY_MS = 86_400_000
NOW = Offer(now=True)


def in_hours(*hours):
    return Offer([clock.now() + timedelta(hours=count) for count in hours])


class Club:
    def __init__(self, letters="abcd", game="beesmart", **terms):
        self.organizer = person()
        terms = Terms("Club ladder", **terms)
        self.id = organizing.create_ladder(self.organizer, "", get_game(game), terms).pk
        self.url = self.ladder.get_absolute_url()
        self.players = {letter: person(f"player-{letter}") for letter in letters}
        for player in self.players.values():
            joining.join_ladder(player, self.id)

    def __getitem__(self, letter):
        return self.players[letter]

    @property
    def ladder(self):
        return Ladder.objects.get(pk=self.id)

    @property
    def order(self):
        assert list(verification.differences()) == []
        return "".join(rung.player.name[-1] for rung in self.ladder.rungs.all())

    @property
    def climbs(self):
        return self.ladder.moves.filter(kind=Move.Kind.WON).count()

    def challenge(self, pair, offer=NOW):
        """In "ca", c challenges a."""
        return challenging.send_challenge(self[pair[0]], self.id, self[pair[1]].pk, offer)

    def seat(self, pair):
        challenge = self.challenge(pair)
        challenging.accept_time(challenge.defender, challenge.pk, None)
        return work(challenge)

    def play(self, pair, winners):
        return rule(self.seat(pair), winners)


def rule(challenge, winners, source=Source.REFEREE):
    match = Match.objects.get(pk=challenge.match_id)
    places = tuple(1 if seat.player.name[-1] in winners else 2 for seat in match.seats.all())
    rule_result(match.pk, Outcome(source, places, (0, 0)), replaces=match.revision)
    return work(challenge)


def work(challenge):
    """Does what is due, as the workers would. Gives the challenge as it then is."""
    settle_results()
    for due in Challenge.objects.filter(due_at__lte=clock.now()):
        advance_challenge(due.pk)
    return Challenge.objects.get(pk=challenge.pk)


def wait_until(time, moment, challenge):
    time.jump(clock.to_ms(moment) - clock.now_ms())
    return work(challenge)
