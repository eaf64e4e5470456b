"""Fits on the start of a file of results, and foretells the rest one match at a time."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TextIO

from tournaments.ratings.files.reading import FiledMatch
from tournaments.ratings.fitting import fit
from tournaments.ratings.formula import Parameters
from tournaments.ratings.history import Contest, Prediction, Score, Who, predict, score

FITTED_PERCENT = 40


@dataclass(frozen=True, slots=True)
class Evaluation:
    fitted_on: int
    parameters: Parameters
    score: Score


def fitted_part(contests: Sequence[Contest[Who]]) -> Sequence[Contest[Who]]:
    return contests[: len(contests) * FITTED_PERCENT // 100]


def evaluate(matches: Sequence[FiledMatch], out: TextIO | None = None) -> Evaluation:
    """Writes each prediction to `out`, as CSV."""
    contests = [match.contest for match in matches]
    known = fitted_part(contests)
    parameters = fit(known, Parameters())
    predictions = predict(contests, parameters, start=len(known))
    if out:
        predictions = _written(predictions, matches, out)
    return Evaluation(len(known), parameters, score(predictions))


def _written(
    predictions: Iterable[Prediction], matches: Sequence[FiledMatch], out: TextIO
) -> Iterator[Prediction]:
    """Names are not escaped for spreadsheets, since programs join them with the input's."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["match", "player", "opponent", "p"])
    for one in predictions:
        match = matches[one.contest]
        writer.writerow(
            [match.name, match.players[one.side], match.players[one.opponent], one.chance]
        )
        yield one
