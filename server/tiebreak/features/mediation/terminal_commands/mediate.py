from pathlib import Path

from tiebreak.documents.kinds import is_markdown
from tiebreak.features.mediation.flows import flow
from tiebreak.features.mediation.flows.options import ModeName, Options
from tiebreak.features.mediation.flows.output import summary_of
from tiebreak.features.mediation.parser.membership import CONCLUSION
from tiebreak.outcome import Outcome
from tiebreak.session.terminal import Argument, Choice, Misuse, Option, Takes, Terminal
from tiebreak.workspace.root import shown, way_to

PARAMETERS = (
    Argument("first", "A", Takes.FILE),
    Argument("second", "[B]", Takes.FILE, is_required=False),
    Option(
        "brief", "--brief", "By default, the one file beside A that is named a brief.", Takes.FILE
    ),
    Option(
        "mode",
        "--mode",
        "By default, the brief's, else weighted.",
        Choice(("weighted", "qualitative", "both"), in_any_case=True),
    ),
    Option(
        "weights", "--weights", "As in 30,20,20,20,10, or evidence=40,risk=30.", placeholder="LIST"
    ),
    Option("questions", "--question", "A further key question. Repeatable.", is_repeatable=True),
    Option("names", "--name", "A team's name, once for each report.", is_repeatable=True),
    Option(
        "appendix_d",
        "--appendix-d/--no-appendix-d",
        "Approve or decline the synthesis of both reports. By default, it is only proposed.",
        Takes.NOTHING,
    ),
    Option("is_bare", "--scaffold", "Call no model, and leave blanks.", Takes.NOTHING),
    Option(
        "output",
        "-o --output",
        "Where to write, or - to print. By default, beside A.",
        Takes.OUTPUT,
    ),
    Option("force", "--force", "Replace the output file if it exists.", Takes.NOTHING),
    Option(
        "revise", "--revise", "Redo the sections of A that these concern.", placeholder="REMARKS"
    ),
    Option(
        "sections",
        "--section",
        "A section of A to redo, such as 7, Q2, Risks or Originality. Repeatable.",
        placeholder="NAME",
        is_repeatable=True,
    ),
)


def run(
    terminal: Terminal,
    first: Path,
    second: Path | None,
    brief: Path | None,
    mode: ModeName | None,
    weights: str | None,
    questions: tuple[str, ...],
    names: tuple[str, ...],
    appendix_d: bool | None,
    is_bare: bool,
    output: str | None,
    force: bool,
    revise: str | None,
    sections: tuple[str, ...],
) -> None:
    """Weigh two reports in a Mediated Conclusion, or verify one.

    This prints the path of the file that it wrote. If `tiebreak doctor` shows a model, the reports
    are sent to it. If not, the file is a scaffold with no scores.

    To revise a conclusion, or to answer its proposal of Appendix D, give it as A.
    """
    workspace = terminal.open(first)

    def relative(file: Path | str) -> str:
        if Path(way := way_to(file, workspace.root)).is_absolute():
            raise Misuse(f"{file} is on another drive than {first}, so no link could lead to it.")
        return way

    path = relative(first)
    other, briefing = (relative(file) if file else None for file in (second, brief))
    options = Options(other, briefing, mode, weights, questions, names, appendix_d, is_bare)
    is_revision = revise is not None or bool(sections)
    is_conclusion = workspace.files.affiliation(path).membership(CONCLUSION)
    is_answer = appendix_d is not None and not second and is_conclusion
    allowed = Options() if is_revision else Options(appendix_d=appendix_d, scaffold=is_bare)

    def report(outcome: Outcome) -> None:
        terminal.print(shown(workspace.root, path))
        terminal.tell(outcome.message)

    if not (is_revision or is_answer):
        if output is not None and output != flow.STDOUT:
            output = relative(output)
            if not is_markdown(output):
                raise Misuse("--output must name a Markdown file, so that it is checked.")
        draft = terminal.run(
            workspace, lambda host: flow.mediate(host, path, options, output, force=force)
        )
        is_printed = output == flow.STDOUT
        terminal.print(draft.text.rstrip() if is_printed else shown(workspace.root, draft.path))
        terminal.tell(summary_of(draft))
    elif output or force or options != allowed:
        raise Misuse(
            "A conclusion is changed where it is. Give only that file, with either "
            "--revise and --section, or an answer on Appendix D."
        )
    elif is_revision:
        remarks = revise or ""
        terminal.run(workspace, lambda host: flow.revise(host, path, sections, remarks), report)
    else:
        is_approved = bool(appendix_d)
        terminal.run(
            workspace, lambda host: flow.answer(host, path, is_approved, is_bare=is_bare), report
        )
