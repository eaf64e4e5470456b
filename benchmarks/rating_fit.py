"""Scores the ratings' fit on made-up leagues, beside an oracle and openskill as it comes."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import mean

from openskill.models import BradleyTerryFull

from benchmarks.leagues import LEAGUES, League, play
from tournaments.ratings.files.evaluation import fitted_part
from tournaments.ratings.fitting import fit
from tournaments.ratings.formula import Parameters, outcome
from tournaments.ratings.history import Contest, Prediction, predict, score

MATCHES_EACH = 1500
"""A small league is played with further seeds, until this many matches are in its figures."""


def plain_openskill(contests: Sequence[Contest[int]], start: int) -> Iterator[Prediction]:
    model = BradleyTerryFull()
    ratings = {side[0]: [model.rating()] for contest in contests for side in contest.sides}
    for number, (_, sides, places) in enumerate(contests):
        teams = [ratings[player] for (player,) in sides]
        for i, j in combinations(range(len(teams) if number >= start else 0), 2):
            chance = model.predict_win([teams[i], teams[j]])[0]
            yield Prediction(number, i, j, chance, outcome(places[i], places[j]))
        after = model.rate(teams, ranks=list(places))
        ratings.update(zip((player for (player,) in sides), after, strict=True))


def log_losses(league: League, seed: int) -> list[float]:
    contests, oracle = play(league, seed)
    known = fitted_part(contests)
    methods = (
        (one for one in oracle if one.contest >= len(known)),
        predict(contests, fit(known, Parameters()), len(known)),
        predict(contests, Parameters(), len(known)),
        plain_openskill(contests, len(known)),
    )
    return [score(predictions).log_loss for predictions in methods]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=100)
    first = parser.parse_args().seed
    print("| League | Oracle | Fitted | Not fitted | Plain openskill |\n" + "| --- " * 5 + "|")
    for name, league in LEAGUES.items():
        seeds = range(first, first + max(1, MATCHES_EACH // league.matches))
        columns = zip(*(log_losses(league, seed) for seed in seeds), strict=True)
        print(f"| {name} |", " | ".join(f"{mean(column):.3f}" for column in columns), "|")


if __name__ == "__main__":
    main()
