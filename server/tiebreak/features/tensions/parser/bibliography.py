"""A bibliography, in BibTeX or CSL JSON: enough of each work to recognise it by."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct, field

from tiebreak.documents.section import tidy


class Work(Struct, frozen=True):
    key: str
    title: str
    authors: tuple[str, ...]
    year: str
    line: int = 1
    is_latex: bool = False

    def readable(self) -> "Work":
        """Decoding LaTeX is slow, so it waits until a work is shown."""
        if not self.is_latex:
            return self
        from bibtexparser.middlewares import names

        people = (
            name for each in self.authors for name in names.split_multiple_persons_names(each)
        )
        parts = (names.parse_single_name_into_parts(name, strict=False) for name in people)
        authors = tuple(_decoded(each.merge_first_name_first) for each in parts)
        return Work(self.key, self.plain_title, authors, self.year, self.line)

    @property
    def plain_title(self) -> str:
        return _decoded(self.title) if self.is_latex else self.title


@lru_cache(maxsize=4096)
def _decoded(latex: str) -> str:
    if not re.search(r"[\\$~`]|--|''", latex):
        return tidy(re.sub(r"[{}]", "", latex))
    from pylatexenc.latex2text import LatexNodes2Text

    # In a field, an ampersand or a percent sign is just that.
    return tidy(LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)[&%]", r"\\\g<0>", latex)))


class Bibliography(Struct, frozen=True, eq=False):
    path: str
    works: Mapping[str, Work] = field(default_factory=dict)  # by key, case-folded
    problem: str = ""  # completes a sentence that starts with the path


def read_bibtex(path: str, text: str) -> Bibliography:
    import logging

    from bibtexparser.entrypoint import parse_string
    from bibtexparser.middlewares.enclosing import RemoveEnclosingMiddleware
    from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its failures are reported here
    library = parse_string(text)
    entries, broken = list(library.entries), []
    for block in library.failed_blocks:
        if isinstance(block, DuplicateFieldKeyBlock) and isinstance(
            block.ignore_error_block, Entry
        ):
            # As it failed, its values are still in their braces.
            entries.append(
                RemoveEnclosingMiddleware().transform_entry(block.ignore_error_block, library)
            )
        elif not isinstance(block, DuplicateBlockKeyBlock):
            broken.append((block.start_line or 0) + 1)
    works = {}
    for entry in entries:
        fields = {each.key.lower(): str(each.value) for each in entry.fields}
        people = fields.get("author") or fields.get("editor")
        year = fields.get("year") or fields.get("date", "")[:4]
        line = (entry.start_line or 0) + 1
        work = Work(
            entry.key, fields.get("title", ""), (people,) if people else (), year, line, True
        )
        works[entry.key.casefold()] = work
    problem = f"has an entry on line {broken[0]} that is not valid BibTeX" if broken else ""
    return Bibliography(path, works, problem)


def read_csl(path: str, text: str) -> Bibliography:
    """JSON of another shape has no works."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        return Bibliography(path, problem=f"is not valid JSON, on line {error.lineno}")
    except (RecursionError, ValueError):
        return Bibliography(path, problem="is JSON that cannot be read")
    items = data.get("references") or data.get("items") if isinstance(data, dict) else data
    keyed = [item for item in _listed(items) if "id" in item]
    works = map(_work, keyed) if any(_CSL_FIELDS & item.keys() for item in keyed) else ()
    return Bibliography(path, {work.key.casefold(): work for work in works})


_CSL_FIELDS = {"title", "author", "issued"}
_NAME_PARTS = ("literal", "given", "non-dropping-particle", "family")


def _listed(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _work(item: dict[str, Any]) -> Work:
    people = _listed(item.get("author") or item.get("editor"))
    names = (" ".join(str(each[part]) for part in _NAME_PARTS if part in each) for each in people)
    year = re.search(r"\d{4}", str(item.get("issued", "")))
    title = re.sub(r"</?(?:i|b|sub|sup|span)\b[^<>]*>", "", str(item.get("title", "")))
    return Work(
        str(item.get("citation-key") or item["id"]), title, (*names,), year[0] if year else ""
    )
