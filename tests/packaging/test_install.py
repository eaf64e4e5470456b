"""Each way of getting Nectar Cup gives a styled site that plays a match, with no Node about."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

from config.launcher.locks import wait_until
from tests.support.accounts import ordinary_account, python_for
from tests.support.site import PATIENCE_S, Site

UV = (sys.executable, "-m", "uv", "--quiet")
NODE = {"node", "nodejs", "npm", "npx"}


def run(*command, **options):
    subprocess.run(command, check=True, umask=0o022, **options)


def environment_without_node(scratch):
    tools = scratch / "tools"
    tools.mkdir(mode=0o755)
    for tool in (*Path("/usr/bin").iterdir(), *Path("/bin").iterdir()):
        if tool.name not in NODE and not (tools / tool.name).is_symlink():
            (tools / tool.name).symlink_to(tool)
    return {"PATH": str(tools), "PYTHONPATH": "", "NECTARCUP_CLOCK_RATE": "20"}


def install(requirement, checkout, python, read_only=False):
    """Into an environment of its own. The source is then removed, so it cannot be leant on."""
    venv = checkout.parent / "installed"
    run(*UV, "venv", "--python", python, venv)
    # Python keeps what it compiles, unless the site is run by an account that may not write here.
    pins = ("--constraints", "run.txt", *(["--compile-bytecode"] if read_only else []))
    run(*UV, "pip", "install", "--python", venv, *pins, requirement, cwd=checkout / "requirements")
    shutil.rmtree(checkout)
    return (venv / "bin/nectarcup",)


def assert_styled(site):
    with site.client() as client:
        page = client.get("/").raise_for_status().text
        styles = re.findall(r'href="(/static/[^"]+\.css)"', page)
        scripts = re.findall(r'src="(/static/[^"]+\.js)"', page)
        assert styles
        assert scripts
        for address in styles + scripts:
            response = client.get(address).raise_for_status()
            assert re.search("css|javascript", response.headers["Content-Type"])
            for imported in re.findall(r'(?:from|@import) "(\.[^"]+)"', response.text):
                client.get(urljoin(address, imported)).raise_for_status()


def assert_plays_a_match(site):
    with site.client() as client:
        guest = client.post("/api/v1/guests/", json={"name": "Ana"}).raise_for_status().json()
    with site.client(guest["token"]) as client:
        wanted = {"game": "beesmart", "seats": ["me", "bot:hard"], "options": {"pace": "relaxed"}}
        state = client.post("/api/v1/matches/", json=wanted).raise_for_status().json()
        address = f"/api/v1/matches/{state['id']}/"
        answers = []

        def play_on():
            state.update(client.get(address).raise_for_status().json())
            ready = [action for action in state["legal"] if action["type"] != "swap"]
            if ready:
                command = {"id": secrets.token_hex(8), "turn": state["turn"], "action": ready[0]}
                answers.append(client.post(address + "actions/", json=command).status_code)
            return state["status"] in {"finished", "abandoned"}

        assert wait_until(play_on, PATIENCE_S, every_s=0.1)
    assert state["status"] == "finished"
    assert 1 in state["result"]["places"]
    assert 200 in answers
    assert set(answers) <= {200, 409}


def assert_works(site):
    assert_styled(site)
    assert_plays_a_match(site)
    assert site.stop() == 0
    assert "Traceback" not in site.output, site.output


def test_a_wheel_run_by_an_ordinary_user(scratch, checkout):
    user = ordinary_account()
    run(*UV, "build", "--wheel", "--out-dir", scratch, checkout)
    command = install(next(scratch.glob("*.whl")), checkout, python_for(user), read_only=True)
    home = scratch / "home"
    user.make_private_folder(home)
    # A folder of the user's that shares a name with one of our packages must not matter.
    user.make_private_folder(home / "config")
    (home / "config/__init__.py").write_text("raise ImportError")
    environment = environment_without_node(scratch)
    if not user.is_current:
        environment |= {"HOME": str(home), "XDG_CACHE_HOME": "", "NECTARCUP_PROGRAMS": ""}
    options = {**user.switch(), "cwd": home}
    with Site(home / "data", command=command, environment=environment, **options) as site:
        assert_works(site)


def test_a_git_url(scratch, checkout):
    repository = shutil.move(checkout, scratch / "repository")
    git = ("git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    own_settings = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
    for step in (("init", "--quiet"), ("add", "--all"), ("commit", "--quiet", "--message=Test")):
        run(*git, *step, env=own_settings)
    command = install(f"git+{repository.as_uri()}", repository, sys.executable)
    environment = environment_without_node(scratch)
    with Site(scratch / "data", command=command, environment=environment, cwd=scratch) as site:
        assert_works(site)


def test_a_fresh_clone_installs_its_packages_once(scratch, checkout):
    environment = {**environment_without_node(scratch), "PYTHON": os.path.realpath(sys.executable)}
    command = (checkout / "scripts/nectarcup",)
    with Site(checkout / "data", command=command, environment=environment, cwd=scratch) as site:
        assert "Installing Python packages" in site.output
        assert_styled(site)
        again = subprocess.run(
            [checkout / "scripts/run", "--port", "0"],
            env=site.environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )
    assert again.stderr.startswith(f"The data folder {checkout / 'data'} is in use")
