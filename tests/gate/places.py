"""Something for every command to send, and the places from which it must not be sent."""

from tests.features.mediation import teams
from tests.features.synthesis.reports import report
from tests.support.marked import write

CANARY, SECRET = "pelican", "cormorant"
PLAN, SPEC = "specs/001-files/plan.md", "specs/001-files/spec.md"
LIMITS = "specs/002-ferry/spec.md"
REVIEW, PAPERS = "reviews/security.md", "papers/survey.md"
ALPHA, BETA, BRIEF, CONCLUSION = (
    f"vans/{name}" for name in (teams.ALPHA, teams.BETA, teams.BRIEF, teams.OUTPUT)
)
BAN, TYPO = "allow_models = false\n", '[severity]\n"conflict/quantit" = "off"\n'


def plan(word, timeout):
    return (
        f"# Files\n\n- **Upload timeout**: {timeout} seconds\n\n"
        f"## Summary\n\nUploads must suit the {word} deal.\n"
    )


def review(word):
    return report(f'P1 | SEC-1 | "Links" | Links to the {word} never expire')


DOCUMENTS = {
    PLAN: plan(CANARY, 30),
    SPEC: plan(CANARY, 5),
    # A value that cannot be written exactly in place of the other, so that a model must.
    LIMITS: f"# Ferry\n\nThe {CANARY} scale reports its load hourly.\n",
    "specs/002-ferry/plan.md": f"# Ferry\n\nThe {CANARY} scale reports its load every 5 s.\n",
    REVIEW: review(CANARY),
    "reviews/quality.md": review(f"other {CANARY}"),
    PAPERS: f"# Survey\n\nThe {CANARY} dives [@ash2020]. It never dives [@elm2021].\n",
    **{f"vans/{name}": text.replace("twelve", CANARY) for name, text in teams.FILES.items()},
    CONCLUSION: teams.WRITTEN,
}

# The documents are in pkg/. Each place has the files around them, and the cause that is named.
CLOSED = {
    "its own ban": ({"pkg/tiebreak.toml": BAN}, "allow_models"),
    "a ban above a .pic folder": ({"tiebreak.toml": BAN, "pkg/.pic/a": ""}, "allow_models"),
    "a ban above a repository": ({"tiebreak.toml": BAN, "pkg/.git/a": ""}, "allow_models"),
    "a ban above a permission": (
        {"tiebreak.toml": BAN, "pkg/tiebreak.toml": "allow_models = true\n"},
        "allow_models",
    ),
    "a typo": ({"pkg/tiebreak.toml": TYPO}, "conflict/quantit"),
    "a typo above": ({"tiebreak.toml": TYPO, "pkg/.pic/a": ""}, "conflict/quantit"),
    "an exclusion in a table": ({"pkg/tiebreak.toml": '[dossiers]\nexclude = ["*"]'}, "`exclude`"),
    "an exclusion with a dot": ({"tiebreak.toml": 'exclude = ["./pkg"]', "pkg/.pic/a": ""}, "`exc"),
    "an exclusion above": ({"tiebreak.toml": 'exclude = ["pkg/"]', "pkg/.pic/a": ""}, "`exclude`"),
}
SWITCHED_OFF_ABOVE = {".rune/talisman.yml": "codex:\n  disabled: true\n", "pkg/.pic/a": ""}
OPEN = {"tiebreak.toml": "", "pkg/.pic/a": ""}


def furnish(top, around):
    write(top, around | {f"pkg/{path}": text for path, text in DOCUMENTS.items()})
    return top / "pkg"


def furnish_with_private_neighbours(top):
    """Each holds `SECRET`, and would go with the documents if nothing kept it back."""
    secret = plan(SECRET, 30)
    private = {
        "specs/001-files/notes.local.md": secret,
        "specs/001-files/drafts/plan.md": secret,
        "specs/001-files/own.md": secret,
        # Its own project checks it. With a side in the conflict, it would stop the tiebreaker.
        "specs/001-files/outer.md": secret.replace("**Upload timeout**", "**Lease**"),
        "specs/001-files/vendor/plan.md": secret,
        "reviews/legal.local.md": review(SECRET),
        "reviews/own.md": review(SECRET),
    }
    around = {
        ".gitignore": "*.local.md\ndrafts/\n",
        "tiebreak.toml": 'exclude = ["outer.md"]\n',
        "pkg/tiebreak.toml": 'exclude = ["own.md"]\n',
        "pkg/specs/001-files/vendor/tiebreak.toml": BAN,
    }
    project = furnish(top, around | {f"pkg/{path}": text for path, text in private.items()})
    for number, path in enumerate(private):
        (project / f"specs/001-files/link-{number}.md").symlink_to(project / path)
    return project


def furnish_with_quotations(top):
    """Every document has the verdict and the marker of a conflict with a private file."""
    key = f'"Lease" "{SECRET}" "60 days"'
    quoting = (
        f'\n- Last <!-- tiebreak: dismissed {key} why="one\n  and another" -->\n\n'
        "### Research Conflict Resolution [CDX-TIEBREAKER]\n\n#### Lease\n\n"
        f"<!-- tiebreak: conflict {key} -->\n\n"
        f"- **Position A** ([own.md](own.md)): {SECRET}. “Is it the {SECRET} [@{SECRET}2020]?”\n"
        "- **Position B** ([plan.md](plan.md)): 60 days. “Lease: 60 days”\n"
    )
    project = furnish(top, OPEN)
    write(project, {path: text + quoting for path, text in DOCUMENTS.items()})
    return project


def sent_to(model):
    return " ".join(f"{request.system} {request.prompt}" for request in model.requests)
