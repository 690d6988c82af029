"""HTML in which text is escaped unless this module made it."""

import base64
import html
from typing import Iterable, Sequence


class Html(str):
    """Markup that is safe to put in a page as it is."""


def join(children: Iterable[str]) -> Html:
    return Html("".join(child if isinstance(child, Html) else html.escape(child)
                        for child in children))


def tag(name: str, /, *children: str, **attributes: str) -> Html:
    """`class_` gives the attribute `class`."""
    written = "".join(f' {key.rstrip("_")}="{html.escape(value)}"'
                      for key, value in attributes.items())
    if name in ("img", "meta", "link"):
        return Html(f"<{name}{written}>")
    return Html(f"<{name}{written}>{join(children)}</{name}>")


def image(content: bytes, media_type: str, description: str) -> Html:
    return tag("img", alt=description,
               src=f"data:{media_type};base64,{base64.b64encode(content).decode()}")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "figures") -> Html:
    """The first cell of a row is its heading. A table too wide for the page scrolls."""
    head = tag("tr", *(tag("th", heading, scope="col") for heading in headings))
    body = (tag("tr", tag("th", row[0], scope="row"), *(tag("td", cell) for cell in row[1:]))
            for row in rows)
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body), class_=kind),
               class_="scroll", tabindex="0")
