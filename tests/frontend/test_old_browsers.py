"""`scripts/check browsers` finds what a school's old tablet lacks."""

import shutil
import subprocess

import pytest

from tests.support.environment import TESTS

ROOT = TESTS.parent
TOO_NEW = {
    "colours.css": ("a { color: light-dark(red, blue) }", "light-dark"),
    "mixed.css": ("a { color: color-mix(in srgb, red, blue) }", "color-mix"),
    "nested.css": ("a { & b { color: red } }", "a nested rule"),
    "range.css": ("@media (width < 30rem) { a { color: red } }", "a range in @media"),
    "prefix.css": ("a { user-select: none }", "user-select"),
    "selector.css": ("a:user-invalid { color: red }", "user-invalid"),
    "unit.css": ("a { height: 2lh }", "lh"),
    "method.js": ("Object.groupBy(rows, key);", "groupBy"),
    "pattern.js": ("text.split(/(?<=a)/);", "a lookbehind in a pattern"),
    "panel.html": ('<div id="{{ id }}" popover></div>', "popover"),
    "tag.html": ("<search></search>", "<search>"),
}
FINE = "@supports (height: 1lh) { a { height: 2lh } } a:has(b) { width: 2cqw; height: 2dvh }"


@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules/postcss").exists()),
    reason="It needs Node, and the packages that scripts/check installs.",
)
def test_each_kind_of_newer_feature_is_named_and_older_ones_pass(tmp_path):
    for name, (source, _) in TOO_NEW.items():
        (tmp_path / name).write_text(source)
    (tmp_path / "fine.css").write_text(FINE)
    command = ["node", ROOT / "scripts/browsers.js", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        f"{tmp_path / name}: Safari on iOS 16 lacks {feature}."
        for name, (_, feature) in sorted(TOO_NEW.items())
    ]
