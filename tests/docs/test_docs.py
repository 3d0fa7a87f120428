"""The manual's code runs, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def python_of(page):
    """A page is one program, so a block may build on those above it. Lines keep their numbers."""
    lines = []
    for token in tokens(page):
        if token.type == "fence" and token.info.strip() in ("python", "py"):
            lines += [""] * (token.map[0] + 1 - len(lines)) + token.content.splitlines()
    return "\n".join(lines)


def links_of(page):
    for block in tokens(page):
        for token in [block, *(block.children or [])]:
            yield from (token.attrs[name] for name in ("href", "src") if name in token.attrs)
            if token.type.startswith("html"):
                yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def anchors_of(page):
    found = tokens(page)
    headings = (found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def on(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@on([page for page in PAGES if python_of(page)])
def test_the_python_blocks_run(page, tmp_path):
    program = tmp_path / "page.py"
    program.write_text(python_of(page), encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", program], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr


@on(PAGES)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    for link in map(urlsplit, links_of(page)):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.geturl()
            if link.fragment and target.suffix == ".md":
                assert unquote(link.fragment) in anchors_of(target), link.geturl()
