"""Turn a document into HTML or LaTeX. Both escape all text unless a template says otherwise."""

import base64
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from pylatexenc.latexencode import (
    RULE_CALLABLE,
    UnicodeToLatexConversionRule,
    UnicodeToLatexEncoder,
)

from surescreen.report.document import Document
from surescreen.report.page_fit import fit

_OPTIONS: dict[str, Any] = {
    "loader": PackageLoader("surescreen.report"),
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "keep_trailing_newline": True,
}


def html(document: Document) -> str:
    """One self-contained page."""
    environment = Environment(autoescape=True, **_OPTIONS)
    environment.filters["data_uri"] = _data_uri
    return environment.get_template("page.html.j2").render(document=document)


def latex(document: Document) -> str:
    """A document for pdflatex, using only the packages of a basic TeX installation."""
    environment = Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<!--",
        comment_end_string="-->",
        finalize=lambda value: value if isinstance(value, _Verbatim) else escape_latex(str(value)),
        **_OPTIONS,
    )
    environment.filters |= {"verbatim": _Verbatim, "fit": fit}
    return environment.get_template("report.tex.j2").render(document=document)


class _Verbatim(str):
    """Text that the LaTeX template vouches for."""


@cache
def escape_latex(text: str) -> str:
    """Make pdflatex print `text` as it is; a script that it has no font for shows as U+XXXX."""
    return _ENCODER.unicode_to_latex(" ".join(text.split()))


def _beyond_the_library(text: str, position: int) -> tuple[int, str] | None:
    if digits := re.match("[₀-₉]+", text[position:]):
        return len(digits[0]), rf"\textsubscript{{{unicodedata.normalize('NFKC', digits[0])}}}"
    character, code = text[position], ord(text[position])
    if character in "[]*":  # after a line break or a rule, these would start an argument
        return 1, f"{{{character}}}"
    if character == "|":
        return 1, r"\textbar{}"
    if text.startswith("--", position):
        return 1, "-{}"
    if code < 0x20 or (code >= 0x400 and not 0x2000 <= code < 0x2300):
        return 1, f"U+{code:04X}"
    return None


_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[UnicodeToLatexConversionRule(RULE_CALLABLE, _beyond_the_library), "defaults"],
    replacement_latex_protection="braces-after-macro",
    unknown_char_policy=lambda character: f"U+{ord(character):04X}",
    unknown_char_warning=False,
)


def _data_uri(svg: Path) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.read_bytes()).decode()}"
