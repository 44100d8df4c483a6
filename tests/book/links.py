"""Checks that every link, image and script in the built book leads somewhere inside it.

Usage: links.py HTML_FOLDER
"""

import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    """The anchors that a page offers and the addresses that it names."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.addresses: list[tuple[str, str]] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name in ("id", "name"):
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                self.addresses.append((tag, value))


def fault(pages: dict[Path, Page], path: Path, tag: str, address: str) -> str | None:
    """What is wrong with one address on the page at `path`, if anything."""
    parts = urlsplit(address)
    if parts.scheme in ("data", "javascript"):
        return None
    if parts.scheme or parts.netloc:
        return None if tag == "a" else "is loaded from outside the book"
    target = path.parent / unquote(parts.path) if parts.path else path
    if target not in pages:
        return None if target.is_file() else "does not exist"
    if parts.fragment and unquote(parts.fragment) not in pages[target].anchors:
        return "names no anchor"
    return None


def main(folder: Path) -> int:
    pages = {path: Page(path) for path in folder.glob("*.html")}
    faults = [
        f"{path.name}: {address} {problem}"
        for path, page in pages.items()
        for tag, address in sorted(set(page.addresses))
        if (problem := fault(pages, path, tag, address))
    ]
    if not pages:
        faults.append(f"{folder} holds no pages")
    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
