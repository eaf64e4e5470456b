"""Stored matches that catch any drift in the rules. To record one:

    python -m tests.games.playthrough GAME [--seats N] [--option KEY=VALUE] [--seed SEED]

A file holds the setup, then a line for each step: the command, what happened, and a digest of
what every viewer was shown. Bots choose the actions once, so better bots change nothing here.
Released rules never play differently: if their playthrough fails, they need a new version.
"""

import argparse
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from games.refusal import Refusal
from games.registry import get_game
from tests.games.harness import Command, Match, Mishaps, Table, play_on, shown_to

FOLDER = Path(__file__).parent / "playthroughs"


def transcript(match):
    game = match.game
    lines = [
        {
            "game": game.key,
            "version": game.version,
            "seats": match.setup.seats,
            "options": match.setup.options,
            "seed": match.setup.chance.seed,
        }
    ]
    for command, frame in zip([None, *match.commands], match.frames, strict=True):
        given = asdict(command) if command else {}
        shown = [shown_to(game, frame.state, viewer) for viewer in match.viewers]
        digest = hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()
        lines.append(
            {
                "command": {name: value for name, value in given.items() if value is not None},
                "happened": [
                    {**item.facts, "only_seat": item.only_seat} if item.only_seat else item.facts
                    for item in frame.happened
                ],
                "shown": digest[:8],
            }
        )
    outcome = {"over": game.is_over(match.state), "scores": game.scores(match.state)}
    lines.append({**outcome, "merits": game.merits(match.state)})
    return [json.dumps(line, sort_keys=True, separators=(",", ":")) for line in lines]


def replay(lines):
    """The match that today's code makes of a stored playthrough's commands."""
    head, _, *steps, _ = map(json.loads, lines)
    table = Table(get_game(head["game"], head["version"]), head["seats"], head["options"])
    match = Match(table, table.setup(head["seed"]))
    for step in steps:
        match.do(Command(**step["command"]))
    return match


def main():
    parser = argparse.ArgumentParser(description="Records a playthrough of a game's newest rules.")
    parser.add_argument("game")
    parser.add_argument("--seats", type=int, default=3)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--seed", default="playthrough")
    asked = parser.parse_args()
    try:
        game = get_game(asked.game)
        given = dict(option.partition("=")[::2] for option in asked.option)
        table = Table(game, asked.seats, game.settle_options(asked.seats, given))
    except Refusal as refusal:
        parser.error(refusal.message)
    mishaps = Mishaps(irregular=0.05, leave_at=(40,) if len(table.sides) > 2 else ())
    match = play_on(Match(table, table.setup(asked.seed)), mishaps, game.bots["medium"])
    path = FOLDER / f"{table}.jsonl"
    path.write_text("\n".join(transcript(match)) + "\n")
    print(f"Recorded {len(match.commands)} steps in {path}.")


if __name__ == "__main__":
    main()
