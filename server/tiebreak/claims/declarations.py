"""What code fences declare: text constants, and the parameters of functions."""

from collections.abc import Iterator

from tiebreak.formats.section import Form, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding
from tiebreak.language.words import words
from tiebreak.text.patterns import regex

_CONSTANT = regex(
    r"(?:(?:export|const|final|static|public|private|val|String) )*"
    r"(?P<name>[A-Z][A-Z\d]*(?:_[A-Z\d]+)+)(?:: ?\w+)? = "
    r"(?P<mark>[\"'])(?P<value>[\w./:-]+)(?P=mark)"
)
_FUNCTION = regex(
    r"(?:(?:export|async|pub|public|private|static|suspend) )*(?:def|function|fn|fun|func) "
    r"(?P<name>\w+) ?\((?P<value>[^()]+)\)"
)
_NESTED = regex(r"<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\}")
_RECEIVER = regex(r"\s*(?:&?(?:mut )?self|cls)\b")
_MAY_BE_LEFT_OUT = regex(r"=|\?:|\.\.\.|^\s*\*")


class Declaration(Claim):
    """Its span is the constant's text, or the function's parameters."""

    name: str
    shape: str | int  # the text, or how many parameters must be given

    @property
    def is_function(self) -> bool:
        return isinstance(self.shape, int)


@per_statement
def declarations(line: Statement) -> Iterator[Declaration]:
    if line.form is not Form.CODE or not is_binding(line):
        return
    if found := _CONSTANT.match(line.text):
        yield Declaration(line, *found.span("value"), found["name"], found["value"])
    elif (found := _FUNCTION.match(line.text)) and _is_declared_once(found["name"], found["value"]):
        listed = _NESTED.sub("x", _NESTED.sub("x", found["value"])).split(",")
        needed = sum(bool(each.strip()) and not _MAY_BE_LEFT_OUT.search(each) for each in listed)
        yield Declaration(line, *found.span("value"), found["name"], needed)


def _is_declared_once(name: str, parameters: str) -> bool:
    """A method, or a name of one word such as `run`, is declared again for each class."""
    return len(words(name)) > 1 and not _RECEIVER.match(parameters) and not name.startswith("test")
