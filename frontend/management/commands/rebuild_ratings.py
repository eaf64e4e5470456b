from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from tournaments.ratings.formula import Parameters
from tournaments.ratings.ledger import rebuild_pool
from tournaments.ratings.models import Pool
from tournaments.ratings.pools import pools_named

BAR_WIDTH = 30


class Command(BaseCommand):
    help = "Works out ratings again from their results, while the site goes on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("pool", nargs="?", help="GAME or GAME/VARIANT; default: every pool")

    def handle(self, *args: Any, **options: Any) -> None:
        pools = pools_named(options["pool"])
        for pool in pools:
            self.rebuild(pool)
        if not pools:
            self.stdout.write("No match has been rated yet, so there is nothing to rebuild.")

    def rebuild(self, pool: Pool, parameters: Parameters | None = None) -> None:
        total = pool.postings.count()

        def draw(position: int) -> None:
            share = min(1, position / max(1, total))
            bar = "#" * round(share * BAR_WIDTH)
            self.stdout.write(f"{pool.key} [{bar:<{BAR_WIDTH}}] {share:4.0%}", ending="\r")
            self.stdout.flush()

        has_bar = self.stdout.isatty()
        pool = rebuild_pool(pool.pk, parameters, draw if has_bar else None)
        if has_bar:
            draw(total)
            self.stdout.write()
        self.stdout.write(f"Rebuilt {pool.key} with version {pool.version}. Matches: {total:,}.")
