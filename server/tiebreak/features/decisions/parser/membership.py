"""Which records are a dossier's."""

from collections.abc import Sequence
from functools import cache

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.reader import Reader
from tiebreak.engine.registry import owner_of
from tiebreak.features.decisions.parser.citations import citations_of
from tiebreak.features.decisions.parser.entry import entries_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.language.sameness import stems


def records_in(dossier: Dossier, records: Sequence[Record], reader: Reader) -> list[Record]:
    # A link keeps a record with its dossier when the folder is renamed or archived.
    linked = {
        (number, sign)
        for entry in entries_of(dossier)
        for number in entry.records
        for sign in (stems(entry.key.subject), entry.key.values)
        if sign
    }
    cited = {citation.number for citation in citations_of(dossier)}
    paths = {each.path for each in dossier.documents}

    @cache
    def is_only_dossier() -> bool:
        """Slow, so it is asked only about a record that nothing ties to any."""
        others = (layout for layout in reader.layouts_under() if layout.name != dossier.name)
        return not any(layout.home or not dossier.home for layout in others)

    @cache
    def names_today(name: str, files: tuple[str, ...]) -> list[str]:
        """A record follows its files when a folder's dossiers are joined, parted or renamed."""
        inside = (path for path in files if not {"", ".."} & {*path.split("/")})
        layouts = (x for path in inside for x in reader.layouts_of(path) if path in x.own)
        today = {x.name: x.earlier_names for x in layouts if not owner_of(x.dialect)}
        return [name] if name in today else [x for x in today if name in today[x]] or [name]

    def belongs(record: Record) -> bool:
        number, key = record.number, record.key
        if linked and linked & {(number, stems(key.subject)), (number, key.values)}:
            return True
        named = paths.intersection(record.files)
        if key.dossier:
            may_be_its = key.dossier == dossier.name or bool(named)
            return may_be_its and dossier.name in names_today(key.dossier, record.files)
        if number in cited or named.difference(dossier.parts):
            return True
        return not any("/" in path for path in record.files) and is_only_dossier()

    return [record for record in records if belongs(record)]
