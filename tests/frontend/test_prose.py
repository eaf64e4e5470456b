import pytest

from frontend.templatetags.prose import markdown, plain_text


def test_markdown_gives_emphasis_lists_links_and_modest_headings():
    html = markdown("# Prizes\n- **Honey**\n\n[Map](https://example.org/map)")
    for part in ("<h3>Prizes</h3>", "<li><strong>Honey</strong></li>", 'rel="nofollow ugc'):
        assert part in html


def test_html_stays_the_text_that_was_typed():
    assert "Bring &lt;b&gt;snacks&lt;/b&gt;" in markdown("Bring <b>snacks</b>")


def test_an_image_becomes_a_link():
    html = markdown("![Our hall](https://example.org/hall.png)")
    assert "<img" not in html
    assert '<p><a href="https://example.org/hall.png"' in html


@pytest.mark.parametrize(
    "address", ["javascript:x", "data:image/png;base64,AA", "ftp://example.org"]
)
def test_links_lead_only_to_the_web_and_to_mail(address):
    assert "href" not in markdown(f"[here]({address}) ![there]({address})")


def test_plain_text_drops_the_marks_and_keeps_the_addresses():
    text = "# Prizes\n- **Honey** & wax\n\nSee [the map](https://example.org)."
    assert plain_text(text) == "Prizes\n- Honey & wax\nSee the map (https://example.org)."
