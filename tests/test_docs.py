"""The docs lead nowhere that does not exist."""

import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token

from benchmarks.suite import BENCHMARKS
from tests.support.environment import TESTS

ROOT = TESTS.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
PACKAGES = ("benchmarks", "config", "frontend", "games", "tests", "tournaments", "workers")
FOLDERS = (*PACKAGES, ".ci", "deploy", "requirements", "scripts")
WRITTEN_BY_THE_READER = {"bot.py"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def blocks_of(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text())


def inline(page: Path) -> list[Token]:
    return [token for block in blocks_of(page) for token in block.children or ()]


def anchors_of(page: Path) -> set[str]:
    blocks = blocks_of(page)
    titles = (blocks[at + 1].content for at, one in enumerate(blocks) if one.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page: Path) -> list[tuple[Path, str]]:
    addresses = (str(one.attrGet("href") or one.attrGet("src") or "") for one in inline(page))
    local = (one.partition("#") for one in addresses if one and "://" not in one)
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in local]


@cache
def source_files() -> list[str]:
    suffixes = {".py", ".js", ".css", ".html", ".env"}
    paths = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    return [str(path) for path in paths if path.suffix in suffixes]


def is_missing(code: str) -> bool:
    """A file may be named by the end of its path. Capitals stand for what the reader fills in."""
    if re.search("[A-Z]", code) or code in WRITTEN_BY_THE_READER:
        return False
    if module := re.match(rf"(?:python -m )?((?:{'|'.join(PACKAGES)})\.[\w.]+)", code):
        path = ROOT / module[1].replace(".", "/")
        return not (path.is_dir() or path.with_suffix(".py").exists())
    if re.fullmatch(r"[\w/-]+\.(py|js|css|html)", code):
        return not any(path.endswith(f"/{code}") for path in source_files())
    words = (word for word in code.split() if "/" in word and word.split("/")[0] in FOLDERS)
    return not all((ROOT / word).exists() for word in words)


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


@each_page
def test_every_source_path_that_a_page_names_exists(page):
    named = [one.content for one in inline(page) if one.type == "code_inline"]
    assert [code for code in named if is_missing(code)] == []


@pytest.mark.parametrize(
    "code", ["core/gone.py", "tournaments/gone/", "python -m benchmarks.gone", "scripts/gone --all"]
)
def test_a_path_that_is_gone_is_noticed(code):
    assert is_missing(code)


def test_every_page_that_the_source_names_exists():
    texts = (Path(file).read_text() for file in [ROOT / "compose.yaml", *source_files()])
    named = {page for text in texts for page in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.rglob("*.md")) - {target for target, _ in links_of(index)} == {index}


def test_every_benchmark_has_its_section():
    assert set(BENCHMARKS) <= anchors_of(DOCS / "performance.md")
