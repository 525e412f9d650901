"""Merge the reports in a document's folder."""

import posixpath

from tiebreak.features.synthesis.flows.advice import NoAdvice
from tiebreak.features.synthesis.flows.composition import notes_on
from tiebreak.features.synthesis.flows.flow import Written, synthesize
from tiebreak.features.synthesis.flows.inputs import Options
from tiebreak.features.synthesis.parser.companions import SYNTHESIS
from tiebreak.findings import Location
from tiebreak.outcome import Outcome
from tiebreak.session.editor import Editor

NAME = "tiebreak.synthesize"


async def run(editor: Editor, options: Options) -> None:
    path = editor.saved_path("Save this report in a folder with the others first.")

    async def flow() -> None:
        written = await synthesize(editor, posixpath.dirname(path), options)
        await editor.apply(lambda _: _outcome(written))

    editor.start("synthesis", flow)


def _outcome(written: Written) -> Outcome:
    advice = written.advice
    failures = [advice.reason] if isinstance(advice, NoAdvice) and advice.has_failed else []
    return Outcome(
        f"Wrote {SYNTHESIS}: {written.synthesis.summary}.",
        show=Location(written.gathered.path_of(SYNTHESIS), 1, 1, 1, 1),
        details="\n".join(notes_on(written.gathered)),
        warnings=tuple(failures),
    )
