"""Lines of a fence that set something for the whole product: a constant, or a configuration key."""

from collections.abc import Iterator

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Listing, Section, Statement
from tiebreak.language.owners import is_trial
from tiebreak.language.words import MEASURES, words
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

_CONFIGURATION = ("yaml", "yml", "toml", "ini", "properties", "conf", "cfg", "json")
_CONSTANT = regex(
    r"(?:export )?const [a-z]+(?:[A-Z][a-z]+)+ ="
    r"|(?!export \w+=)"  # a shell sets it for one run
    r"(?:(?:export|pub|public|private|const|static|final|readonly|val|let|int|long|String) )*"
    r"[A-Z][A-Z\d]*(?:_[A-Z\d]+)*(?:\s*:\s*[&\w]+)?\s*[=:]"
)
_TABLE = regex(r"\[+([\w.-]+)\]+")
_KEY = regex(r'"?([\w.-]+)"?\s*[:=]')
_TESTS = regex(r"\b(?:assert\w*|expect|describe|def test_|func Test|monkeypatch)\b")


@derived
def settings_in(section: Section) -> list[tuple[Statement, tuple[str, ...]]]:
    """Each with the keys that it stands under."""
    fences = (each for each in section.listings if each.block.shape is Shape.CODE and each.items)
    return [x for fence in fences if (own := [*_settings(fence)]) and _is_meant(fence) for x in own]


def _is_meant(fence: Listing) -> bool:
    first, text = fence.items[0], fence.items[0].section.text
    is_test = is_trial(first) or _TESTS.search(text, fence.block.start, fence.block.end)
    return first.role in BINDING and not is_test


def _settings(fence: Listing) -> Iterator[tuple[Statement, tuple[str, ...]]]:
    if fence.block.language not in _CONFIGURATION:
        yield from [(line, ()) for line in fence.items if _CONSTANT.match(line.text)]
        return
    above: list[tuple[int, str]] = []
    for line in fence.items:
        column = line.section.line_and_column(line.start)[1]
        if table := _TABLE.fullmatch(line.text):
            above = [(-1, table[1])]
            continue
        above = [each for each in above if each[0] < column]
        if line.text.startswith("-") or line.text.endswith("["):
            above.append((column, ""))  # the entries of a list are each another thing
        elif key := _KEY.match(line.text):
            keys = tuple(name for _, name in above)
            # JSON is mostly a sample of data, and a setting only where it names a measure.
            is_data = fence.block.language == "json" and MEASURES.isdisjoint(words(key[1]))
            yield from [(line, keys)] if all(keys) and not is_data else []
            above.append((column, key[1]))
