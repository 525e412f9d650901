"""A plan and a spec that disagree in a way that no rule sees, and answers about them."""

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
