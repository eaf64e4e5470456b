"""Whatever someone can do to an event, a program can do too."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[3]
INNER_STEPS = {
    "audit.record",
    "audit.require_quota",
    "claim_letters.send_claims",
    "claims.claim_place",
    "deciding.carry_out",
    "editing.edit_date",
    "editing.edit_later_dates",
    "entry_invitations.invite",
    "entry_invitations.invite_again",
    "lifecycle.cancel",
    "members.put_in",
    "own_tables.is_own_table",
    "own_tables.log_removal",
    "own_tables.remark",
    "own_tables.require_impartial",
    "own_tables.require_may_remove",
    "own_tables.require_not_own_sanction",
    "place_offers.has_had_enough",
    "place_offers.require_may_invite",
    "redaction.save_redacted",
    "restarts.reseat",
    "restarts.start_over",
    "roles.choose_organization",
    "roles.lock_as_owner",
    "roles.require_account",
}
"""They take an actor, but only as a step of another service."""


def services():
    for file in [
        *ROOT.glob("tournaments/events/**/*.py"),
        *ROOT.glob("tournaments/organizations/*.py"),
    ]:
        for node in ast.parse(file.read_text()).body:
            is_public = isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
            if is_public and "actor" in (
                argument.arg for argument in (*node.args.posonlyargs, *node.args.args)
            ):
                yield f"{file.stem}.{node.name}"


def names_used_by_the_api():
    """As `module.name`. An import that nothing uses would not pass the linter."""
    for file in (ROOT / "frontend/api").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Attribute):
                yield ast.unparse(node)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module.rpartition('.')[2]}.{one.name}" for one in node.names)


def test_every_service_that_takes_an_actor_has_a_route():
    assert set(services()) - set(names_used_by_the_api()) == INNER_STEPS
