"""HTML as text: all that a page holds, or what the sender of a reply could see."""

import re
from html import unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# Private-use characters, put around what is struck out or indented.
STRUCK, UNSTRUCK, INDENT, OUTDENT = MARKS = "\ue000\ue001\ue002\ue003"

_MOST_TAGS = 100_000
# Cells side by side would weave a post with its author's details, and lists would gain marks.
_LAID_OUT = re.compile(r"(?i)<(/?)(?:table|tbody|thead|tr|td|th|ol|ul|li|dl|dt|dd)\b")
_NOT_XML = re.compile(f"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff{MARKS}]")
_KEEPS_LINES = re.compile(r"white-space:(?:pre|break-spaces)")
_QUOTATION = re.compile(r"cite|quote\b|border-left:[^;]{0,40}solid")
_NO_BORDER = re.compile(r"border(?:-style)?:(?:medium)?(?:none|0)|webkit-indent")


def html_text(html: str, quotes: bool = True) -> str:
    """With `quotes`, even what is hidden, as in a closed spoiler. Without, as `_mark` leaves it."""
    import lxml.etree
    import lxml.html
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig

    if html.count("<") > _MOST_TAGS:
        return _without_tags(html) if quotes else ""
    flat = _LAID_OUT.sub(r"<\1div", _NOT_XML.sub("", html)).encode(errors="replace")
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
        page = lxml.html.document_fromstring(flat, parser)
        elements = list(page.iter("*"))  # Held, or lxml would climb to the root to free each one.
        if not quotes:
            _mark(page)
        for element in elements:
            _unstyle(element)
        return str(Inscriptis(page, ParserConfig(css=CSS_PROFILES["strict"])).get_text())
    except (lxml.etree.LxmlError, RecursionError, ValueError, MemoryError):
        return _without_tags(html) if quotes else ""


def _without_tags(html: str) -> str:
    """Enough to find a block in."""
    return unescape(re.sub(r"<[^<>]*>", "\n", html))


def _style(element: "Element") -> str:
    return "".join(element.get("style", "").lower().split())


def _unstyle(element: "Element") -> None:
    """A style could hide a block, or ask for a margin of a billion lines."""
    style = _style(element)
    element.attrib.clear()
    if _KEEPS_LINES.search(style):
        element.set("style", "white-space: pre")
    elif "display:block" in style:
        element.set("style", "display: block")


def _mark(element: "Element", inside_blockquote: bool = False) -> None:
    """Reduce each quotation to a line of `>`, and put `MARKS` around what may not be meant."""
    style, kind = _style(element), f"{element.get('type')} {element.get('class')}".lower()
    indented = element.tag == "blockquote"
    if "display:none" in style:
        _replace(element, "")
    elif "yahoo_quoted" in kind or (indented and _quotes(element, kind + style, inside_blockquote)):
        _replace(element, ">")
    else:
        for child in element.iterchildren("*"):
            _mark(child, inside_blockquote or indented)
        if element.tag in ("s", "strike", "del") or "line-through" in style:
            _enclose(element, STRUCK, UNSTRUCK)
        elif indented and not _NO_BORDER.search(kind + style):
            _enclose(element, INDENT, OUTDENT)


def _quotes(blockquote: "Element", looks: str, searched: bool) -> bool:
    """Mail programs indent with the same tag. A quotation says that it is one, or holds a code."""
    if _NO_BORDER.search(looks) and "border-left" not in looks and "cite" not in looks:
        looks = ""
    words = "" if searched else " ".join(map(str, blockquote.itertext()))
    return bool(_QUOTATION.search(looks) or re.search(r"(?i)\bPBEM-?[A-Z2-7]{12,16}\b", words))


def _replace(element: "Element", text: str) -> None:
    del element[:]
    element.text = text


def _enclose(element: "Element", before: str, after: str) -> None:
    element.text = before + (element.text or "")
    element.append(end := element.makeelement("span"))
    end.text = after
