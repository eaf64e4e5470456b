from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from frontend.management.commands import rebuild_ratings
from games.refusal import Refusal
from tournaments.ratings.models import Pool
from tournaments.ratings.pools import pools_named
from tournaments.ratings.refitting import Proposal, propose


class Command(rebuild_ratings.Command):
    help = "Fits a pool's parameters to its own history, stores them and rebuilds its ratings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="store nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        pools, refusals = pools_named(options["pool"]), []
        for pool in pools:
            try:
                proposal = propose(pool)
            except Refusal as refusal:
                refusals.append(refusal.message)
                continue
            self.show(pool, proposal)
            if not proposal.is_better:
                self.stdout.write(f"The fit is no better, so version {pool.version} stays.")
            elif options["dry_run"]:
                self.stdout.write("This was a dry run, so nothing was stored.")
            else:
                self.rebuild(pool, proposal.parameters)
        if len(refusals) == len(pools):
            reasons = (
                "\n".join(refusals) or "No match has been rated yet. Try again after some play."
            )
            raise Refusal("too_little_history", reasons)
        for reason in refusals:
            self.stdout.write(reason)

    def show(self, pool: Pool, proposal: Proposal) -> None:
        before, after = asdict(pool.parameters), asdict(proposal.parameters)
        before |= {"log-loss": proposal.before.log_loss, "accuracy": proposal.before.accuracy}
        after |= {"log-loss": proposal.after.log_loss, "accuracy": proposal.after.accuracy}
        self.stdout.write(f"{pool.key}, replayed over {proposal.matches:,} matches")
        self.stdout.write(f"{'':<12}{'now':>10}{'fitted':>10}")
        for name in before:
            self.stdout.write(f"  {name:<10}{before[name]:>10.4g}{after[name]:>10.4g}")
