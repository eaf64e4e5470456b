"""Descriptions that users write in Markdown: `{% load prose %}`."""

from collections.abc import Iterator
from functools import lru_cache

import nh3
from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

register = template.Library()

# HTML stays the text that was typed.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
_CLEANER = nh3.Cleaner(
    tags={
        "a",
        "blockquote",
        "br",
        "code",
        "em",
        "h3",
        "hr",
        "li",
        "ol",
        "p",
        "pre",
        "strong",
        "ul",
    },
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


@register.filter
@lru_cache(maxsize=256)
def markdown(text: str) -> SafeString:
    tokens = _parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"  # The page's own headings stay above whatever a description has.
    html = _CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {}))
    return SafeString(f'<div class="prose" dir="auto">{html}</div>')


@register.filter
def plain_text(text: str) -> str:
    """Without the marks, for a calendar or a summary. A link keeps its address."""
    blocks, bullet = [], ""
    for token in _parse(text):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "- "
        elif token.content:
            words = "".join(_words(token.children)) if token.children else token.content.strip()
            blocks.append(bullet + words)
            bullet = ""
    return "\n".join(blocks)


def _parse(text: str) -> list[Token]:
    tokens = _PARSER.parse(text)
    for token in tokens:
        token.children = token.children and list(_images_as_links(token.children))
    return tokens


def _images_as_links(tokens: list[Token]) -> Iterator[Token]:
    """An image would tell its host about everyone who opens the page."""
    for token in tokens:
        if token.type == "image":
            yield Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
            yield Token("text", "", 0, content=token.content or "Image")
            yield Token("link_close", "a", -1)
        else:
            yield token


def _words(tokens: list[Token]) -> Iterator[str]:
    address = None
    for token in tokens:
        if token.type == "link_open":
            address = None if token.markup == "autolink" else token.attrs["href"]
        elif token.type == "link_close" and address:
            yield f" ({address})"
        yield "\n" if token.type.endswith("break") else token.content
