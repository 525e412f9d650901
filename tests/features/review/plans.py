"""A plan and a spec that disagree in a way that no rule sees, and answers about them."""

import json

from tests.support.project import PLAN, SPEC, Project

KEPT = "A failed upload is kept, so that the agent can resume it."
DELETED = "On any error, the worker deletes the **partial** file."
SPEC_TEXT = f"# Spec\n\n## Failures\n\n{KEPT}\n\nThumbnails appear within 15 seconds.\n"
PLAN_TEXT = (
    f"# Plan\n\n## Worker\n\nIt runs alone. {DELETED}\n\n## Implementation\n\n- [ ] Draw it\n"
)


def side(file, quote, value=""):
    return {"file": file, "quote": quote, "value": value}


def conflict(*sides, **parts):
    sides = sides or (side(SPEC, KEPT, "is kept"), side(PLAN, DELETED, "deletes the partial file"))
    words = {"explanation": "A deleted file cannot be resumed.", "subject": "failed uploads"}
    return {"sides": list(sides), "kind": "behaviour"} | words | parts


def finding(*conflicts):
    return {"conflicts": list(conflicts or [conflict()])}


def disagreeing(folder):
    project = Project(folder)
    project.write(SPEC, SPEC_TEXT)
    project.write(PLAN, PLAN_TEXT)
    return project


def filler(topic, sections):
    return "".join(
        f"\n## {topic} {n}\n\n"
        + "".join(f"- The {topic} paints stripe {n}x{m}.\n" for m in range(9))
        for n in range(sections)
    )


def judged(*verdicts):
    reason = "Nothing says which of the two holds."
    return {
        "verdicts": [{"id": n, "reason": reason, "verdict": v} for n, v in enumerate(verdicts, 1)]
    }


def is_first(request):
    return "conflicts" in request.schema["properties"]


def reviewing(first=None, verdict="conflict"):
    """A stand-in's answers to both readings. Every report gets the same verdict."""

    def respond(prompt, schema):
        if "verdicts" not in schema["properties"]:
            return finding() if first is None else first
        reports = prompt.rpartition("<<<DATA_")[2].partition("<<<END_")[0].strip().split("\n")[1:]
        return judged(*[verdict] * len(reports))

    return respond


def checked(project):
    status, out, _ = project.run("check", "--format", "json")
    return status, json.loads(out)["findings"]


def coverage(project):
    return json.loads(project.run("check", "--format", "json")[1])["reviews"]
