"""What a feature hands the engine and the front ends."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Standing
from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.grouping import Layout, Tree
from tiebreak.engine.coverage import Coverage
from tiebreak.engine.reader import Reader
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.findings import Finding


class Companions(Struct, frozen=True):
    """Files that are not Markdown, and are checked with the documents beside them."""

    is_one: Callable[[str], bool]
    paths_beside: Callable[[Sequence[Document]], Iterable[str]]


class Views(Struct, frozen=True, kw_only=True):
    """Each is the name of a module, which a front end loads when it needs that view.

    The module has the function that is named here. It gives the plain data of `session/views.py`.
    Modules are asked in the order of their `RANK`, which is 50 unless they set it.
    """

    hovers: str = ""  # cards(spot)
    lenses: str = ""  # lenses(project, path): places, each with an `Offer`
    offers: str = ""  # offers(spot): code actions
    completions: str = ""  # completions(spot), and the `TRIGGERS` at which it is asked unprompted
    definitions: str = ""  # locations(spot)
    references: str = ""  # locations(spot, include_declaration)
    highlights: str = ""  # locations(spot), in the spot's own document
    renames: str = ""  # place(spot), of what can be renamed, and rename(spot, name): an `Outcome`
    symbols: str = ""  # symbols(spot), for the spot's whole document
    overview: str = ""  # groups(project, analysis), for the Conflicts view
    status: str = ""  # part(survey) of `session/status.py`, and perhaps mends(survey)
    doctor: str = ""  # facts(workspace): names, each with a value
    watch: str = ""  # watch(desk), which gives work that runs unasked, and gauge(desk, roots)
    escalation: str = ""  # escalation(workspace, path, line, summary): its own action, or None


class Feature(Struct, frozen=True, eq=False, kw_only=True):
    # The module that has its `RULE`, or the package whose modules have. It is loaded on first use.
    rules: str = ""
    families: tuple[str, ...] = ()  # what its rules' names have before the `/`
    # Where this is false, its rules are neither loaded nor run.
    concerns: Callable[[Snapshot], bool] | None = None
    # Sees the findings of all rules, and gives those that stand, with any that follow from them.
    revise: Callable[[Snapshot, list[Finding]], list[Finding]] | None = None

    # The dialect of its own dossiers. Other features' rules do not run in those.
    dialect: str = ""
    runs_in_every_dialect: bool = False
    layouts_of: Callable[[str, Tree], list[Layout]] | None = None  # those that a file is in

    kinds: tuple[FeatureKind, ...] = ()  # of document, which only it recognises
    # True for a document in which no rule may ask for a winner between the views that it sets out.
    takes_no_side: Callable[[Document], bool] | None = None

    coverage: Callable[[Snapshot], Coverage | None] | None = None

    inputs: tuple[Input[Any], ...] = ()
    companions: Companions | None = None
    standing: Callable[[Reader], Standing] | None = None  # stored files that bind every dossier
    # The files outside a dossier in which its findings may have a side. They are loaded with it.
    outside: Callable[[Reader, Layout], Iterable[str]] | None = None
    visitors: Callable[[Reader, str], Iterable[Layout]] | None = None  # whose `outside` has a file
    # True for a file that its inputs may read, outside `.pic/` and not Markdown.
    reads: Callable[[str], bool] | None = None

    views: Views = Views()
    # Packages with one module for each command. See `session/editor.py` and `session/terminal.py`.
    editor_commands: str = ""
    terminal_commands: str = ""

    # For a project that stays open:
    shared_paths: tuple[str, ...] = ()  # a change to one bears on every dossier
    store_layouts: Callable[[Reader], list[Layout]] | None = None  # whichever file is open
    stored_for: Callable[[Snapshot], Iterable[str]] | None = None  # its files on one dossier
    is_finished: Callable[[Reader, Layout], bool] | None = None  # a shared file does not wake it
    rules_on_edits: tuple[str, ...] = ()  # while one has a finding, earlier versions are kept
