"""How a feature asks for a project's files. The workspace answers, so no feature does I/O."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import OwnRivals
from tiebreak.documents.grouping import Layout, Tree
from tiebreak.findings import Finding

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Names(NamedTuple):
    """What a folder holds. A link to a folder counts as a file."""

    files: list[str]
    folders: list[str]


class SavedFile(Protocol):
    """A file as the disk has it, whatever an editor holds. It may not exist."""

    @property
    def path(self) -> str: ...

    def exists(self) -> bool:
        """A broken link does."""

    def is_regular(self) -> bool: ...

    def is_in_project(self) -> bool:
        """Once its links are followed."""

    def text(self) -> str | Finding: ...

    def size(self) -> int:
        """Raises `OSError`."""

    def content(self) -> bytes:
        """Raises `OSError`."""


class Reader(Protocol):
    """Paths are relative to the project's root."""

    @property
    def records_folder(self) -> str: ...

    @property
    def vocabulary(self) -> OwnRivals: ...

    def document(self, path: str) -> Document | None:
        """The editor's text where the file is open. None if it cannot be read."""

    def read(self, path: str, parse: Callable[[SavedFile], T], *, is_slow: bool = False) -> T:
        """What `parse` makes of a stored file. A slow one is redone only if the file changed."""

    def marked_in(
        self, document: Document, marks: Mapping[Hashable, Hashable]
    ) -> Mapping[Hashable, tuple[Hashable, Document | None]]:
        """Each subject's mark, with the version in which it was made, if an editor saw that."""

    def exists(self, path: str) -> bool: ...

    def is_listed(self, path: str) -> bool:
        """True for a Markdown file of the project that is neither ignored nor excluded."""

    def named_as_standing(self) -> Sequence[str]:
        """The files that the settings say bind every dossier, sorted."""

    def recall(self, derive: Callable[["Reader", *Arguments], T], *arguments: *Arguments) -> T:
        """Its result is kept until the disk changes, or a document that it read is edited."""

    def names_in(self, folder: str) -> Names: ...

    def tree(self, named: str) -> Tree:
        """The Markdown files that can be reached from a file that the user named."""

    def layouts_of(self, path: str) -> list[Layout]: ...

    def layouts_under(self, path: str = "") -> list[Layout]: ...

    def supposing(
        self, layouts: Iterable[Layout], stored: Mapping[str, object]
    ) -> AbstractContextManager[None]:
        """Inside this, the layouts are dossiers, and `read` gives `stored` for those paths."""
