"""Which records are a dossier's."""

from collections.abc import Callable, Collection, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.features.decisions.parser.citations import citations_of
from tiebreak.features.decisions.parser.entry import entries_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.language.sameness import stems


def records_in(
    dossier: Dossier,
    records: Sequence[Record],
    is_only_dossier: Callable[[], bool],
    names_of: Callable[[Record], Collection[str]],
) -> list[Record]:
    """`is_only_dossier` is slow, and is asked only about a record that nothing ties to any."""
    # A link keeps a record with its dossier when the folder is renamed or archived.
    linked = {
        (number, sign)
        for entry in entries_of(dossier)
        for number in entry.records
        for sign in (stems(entry.key.subject), entry.key.values)
        if sign
    }
    cited = {citation.number for citation in citations_of(dossier)}

    def belongs(record: Record) -> bool:
        if linked and linked & {
            (record.number, stems(record.key.subject)),
            (record.number, record.key.values),
        }:
            return True
        if record.key.dossier:
            return dossier.name in names_of(record)
        own = (each.path for each in dossier.documents if each.path not in dossier.parts)
        if record.number in cited or any(path in record.files for path in own):
            return True
        return not any("/" in path for path in record.files) and is_only_dossier()

    return [record for record in records if belongs(record)]
