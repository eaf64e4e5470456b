"""The life of `nectarcup up`: start everything, say where it is, keep it running, stop it all."""

import http.client
import io
import os
import shlex
import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import segno

from config.backups.archive import Archive
from config.launcher import children
from config.launcher.children import PACKAGES, Child
from config.launcher.console import say
from config.launcher.environment import given_site_settings, site_environment
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.locks import wait_until
from config.launcher.network import Listener, listen
from config.launcher.processes import Processes
from config.launcher.services import PATIENCE_S, Services
from config.launcher.supervisor import Supervisor, describe_end
from tournaments.core.limits import read_limits


@dataclass(frozen=True, slots=True)
class Plan:
    host: str | None
    port: int
    web_processes: int
    lan: bool
    demo: bool


def run_site(folder: DataFolder, plan: Plan) -> None:
    given = given_site_settings()
    read_limits(os.environ)  # A mistake is named before anything starts.
    _stop_on_signals()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        services = Services(folder, os.environ)
        stack.enter_context(services.owned())
        listener = listen(plan.host, plan.port, lan=plan.lan)
        stack.enter_context(listener.socket)
        say(f"Starting Nectar Cup, with its data in {folder.path}")
        stores = stack.enter_context(services.running())
        if cluster := services.cluster_elsewhere:
            say(f"PostgreSQL's account cannot reach that folder, so the database is in {cluster}")

        processes = Processes(_settings(services, listener, given, plan))
        admin_link = processes.prepare()
        if cluster:
            # So that a copy of the stopped site's folder holds all of the site even so.
            stack.callback(processes.back_up_at_stop)
        started: list[Child] = []
        stack.callback(children.stop, started)
        web = processes.web(plan.web_processes, listener.socket.fileno())
        for program in (*web, *processes.workers(), processes.beat()):
            started.append(Child(program, folder))
        _await_health(listener, [*stores, *started])
        # Only now, so that catching up on a missed night does not slow the start.
        started.append(Child(processes.nightly(), folder))
        say(_about_backups(processes.settings["NECTARCUP_BACKUPS"]))
        _announce(processes.settings["NECTARCUP_SITE_URL"], admin_link, listener, plan, folder)

        supervisor = Supervisor([*stores, *started])
        demo = None
        if plan.demo:
            started.append(demo := Child(processes.demo(), folder))
        while True:
            supervisor.tend()
            if demo and demo.has_ended:
                _finish_demo(demo)
                demo = None
            time.sleep(0.2)
    say("Stopped.")


def _stop_on_signals() -> None:
    """The first signal unwinds `run_site`. Later ones must not interrupt the clearing up."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        numbers.append(signal.SIGHUP)

    def stop(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        say("\nStopping...")
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)


def _settings(
    services: Services, listener: Listener, given: dict[str, str], plan: Plan
) -> dict[str, str]:
    remembered = {"NECTARCUP_SITE_URL": listener.url, **given}
    services.folder.remember("site", remembered)
    hosts = filter(None, [*listener.hosts, os.environ.get("NECTARCUP_ALLOWED_HOSTS")])
    return {
        **site_environment(services),
        **remembered,
        "NECTARCUP_ALLOWED_HOSTS": ",".join(hosts),
        # Mail holds secret links, and with --lan the room is looking at this terminal.
        **({"NECTARCUP_PRINT_MAIL": "off"} if plan.lan else {}),
    }


def _await_health(listener: Listener, started: Sequence[Child]) -> None:
    def is_healthy() -> bool:
        for child in started:
            if child.has_ended:
                raise LaunchError(f"The site did not start: {describe_end(child)}.")
        connection = http.client.HTTPConnection(*listener.own_address, timeout=5)
        with closing(connection), suppress(OSError, http.client.HTTPException):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == http.client.OK
        return False

    if not wait_until(is_healthy, PATIENCE_S, every_s=0.2):
        raise LaunchError(f"The site did not start: /healthz still failed after {PATIENCE_S} s.")


def _about_backups(place: str) -> str:
    if place == "off":
        return "No backups are made, because NECTARCUP_BACKUPS is off."
    newest = Archive(Path(place)).newest(datetime.now(UTC))
    last = f"{newest.made_at.astimezone():%Y-%m-%d %H:%M %Z}" if newest else "none yet"
    return f"A backup is made every night in {place}\nLast backup: {last}"


def _announce(
    url: str, admin_link: str, listener: Listener, plan: Plan, folder: DataFolder
) -> None:
    url = url.removesuffix("/") + "/"
    say(f"\nNectar Cup is running at {url}\n")
    if plan.lan:
        code = io.StringIO()
        segno.make_qr(url).terminal(code, compact=True, border=2)
        say(f"{code.getvalue()}\nAnyone on this network can scan that code to join.\n")
    if admin_link and plan.lan:
        command = "scripts/nectarcup" if (PACKAGES / "manage.py").exists() else "nectarcup"
        say(
            "The site has no administrator yet. Where the room cannot see it, run:\n"
            f"  {command} admin_link --data {shlex.quote(str(folder.path))}\n"
        )
    elif admin_link:
        say(
            f"This link makes the first administrator. It works once, for 1 hour:\n  {admin_link}\n"
        )
    if listener.is_loopback and not plan.lan:
        say("Only this machine can connect; --lan lets in phones on the same network.")
    say("Press Ctrl-C to stop.")


def _finish_demo(demo: Child) -> None:
    demo.bury()
    if demo.process.returncode != 0:
        say(f"The {describe_end(demo)}; the site runs on without the rest of it.")
