"""One subject is the same subject, in whatever form each file writes it."""

from itertools import combinations_with_replacement

import pytest

from tests.support.marked import analyse

TIMEOUT = {
    "bold label": "**Upload timeout**: {} seconds",
    "plain label": "- upload timeout: {}s",
    "label and dash": "- **Upload Timeout** — {} sec",
    "row": "| Setting | Value |\n|---|---|\n| Upload timeout | {} s |",
    "row and column": "| Step | Timeout |\n|---|---|\n| Upload | {} s |",
    "constant": "```python\nUPLOAD_TIMEOUT_SECONDS = {}\n```",
    "constant in prose": "Set `UPLOAD_TIMEOUT_SECONDS` to {}.",
    "key": "```yaml\nupload:\n  timeout: {}s\n```",
    "key in prose": "- `upload_timeout: {}s`",
    "json": '```json\n{{\n  "uploadTimeoutSeconds": {}\n}}\n```',
    "noun": "The upload timeout is {} seconds.",
    "verb": "Uploads time out after {} seconds.",
    "adjective": "Use a {}-second timeout for uploads.",
    "requirement": "- **FR-004**: The system MUST apply an upload timeout of {} seconds.",
    "task": "- [ ] T003 [P] Set the upload timeout to {} seconds in src/limits.py",
}
RETRIES = {
    "label": "- **Max retries**: {}",
    "label after an id": "- **FR-003**: Max retries: {}",
    "constant": "```js\nconst MAX_RETRIES = {};\n```",
    "key": "```toml\nmax_retries = {}\n```",
    "row": "| Name | Default |\n|---|---|\n| `max_retries` | {} |",
    "noun": "Allow a maximum of {} retries.",
    "verb": "Retry up to {} times.",
}
SIZE = {
    "label": "**Max upload size**: {} MB",
    "constant": "```python\nMAX_UPLOAD_MB = {}\n```",
    "limited": "Uploads are limited to {} MB.",
    "noun": "The maximum upload size is {}MB.",
    "can": "Users can upload files up to {} MB.",
    "task": "- [ ] Reject uploads larger than {} MB",
}
STORE = {
    "label": "**Session store**: {}",
    "row": "| Concern | Choice |\n|---|---|\n| Session store | {} |",
    "order": "Use {} for sessions.",
    "passive": "Sessions are stored in {}.",
    "decision": "## Session store\n\n**Decision**: {}",
    "we": "We will keep sessions in {}.",
    "task": "- [ ] T002 Store sessions in {}",
}
TABLE = {
    "label": "**Audit table**: `{}`",
    "constant": '```python\nAUDIT_TABLE = "{}"\n```',
    "key": "```yaml\naudit_table: {}\n```",
    "row": "| Thing | Name |\n|---|---|\n| Audit table | `{}` |",
    "noun": "The audit table is `{}`.",
    "called": "The audit table is called {}.",
    "task": "- [ ] Create the audit table `{}`",
}
SUBJECTS = {
    "timeout": ("conflict/quantity", TIMEOUT, 30, 5),
    "retries": ("conflict/quantity", RETRIES, 3, 5),
    "size": ("conflict/quantity", SIZE, 10, 25),
    "store": ("conflict/choice", STORE, "Redis", "PostgreSQL"),
    "table": ("conflict/name", TABLE, "audit_log", "change_events"),
}
REJECTIONS = [
    "Do not use Redis.",
    "We will not use Redis.",
    "We rejected Redis because nobody here can run it.",
    "Redis was rejected.",
    "Redis is ruled out.",
    "We decided against Redis.",
    "We decided not to use Redis.",
    "We do not recommend Redis.",
    "Redis is not recommended.",
    "Redis must not be used.",
    "Avoid Redis.",
    "No Redis.",
    "**Rejected**: Redis",
    "**Decision**: Use process memory, not Redis.",
    "## Rejected alternatives\n\n- Redis: one more service to run",
    "## Alternatives considered\n\n- **Redis** — rejected, too much to run",
    "| Option | Verdict |\n|---|---|\n| Redis | Rejected |",
]
ADOPTIONS = [
    "Use Redis for the cache.",
    "We use Redis for caching.",
    "**Cache**: Redis",
    "Pages are cached in Redis.",
    "Redis is used for the cache.",
    "- [ ] T004 Add a Redis cache",
    "1. Install Redis",
    "| Layer | Choice |\n|---|---|\n| Cache | Redis |",
]


def warnings(first, second, paths=("spec.md", "plan.md")):
    files = {
        path: f"# {path[:-3].title()}\n\n{text}\n"
        for path, text in zip(paths, (first, second), strict=True)
    }
    return [each.rule for each in analyse(files) if str(each.severity) == "warning"]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_two_values_conflict_in_any_two_forms(subject):
    rule, forms, one, other = SUBJECTS[subject]
    missed = [
        (a, b)
        for a, b in combinations_with_replacement(forms, 2)
        if warnings(forms[a].format(one), forms[b].format(other)) != [rule]
    ]
    assert missed == []


@pytest.mark.parametrize("subject", SUBJECTS)
def test_one_value_agrees_with_itself_in_any_two_forms(subject):
    _, forms, one, _ = SUBJECTS[subject]
    pairs = combinations_with_replacement(forms.values(), 2)
    assert [(a, b) for a, b in pairs if warnings(a.format(one), b.format(one))] == []


def test_another_owner_makes_another_subject_in_any_two_forms():
    def of_search(form):
        for old, new in (("Uploads", "Searches"), ("uploads", "searches"), ("UPLOAD", "SEARCH")):
            form = form.replace(old, new)
        return form.replace("Upload", "Search").replace("upload", "search")

    pairs = combinations_with_replacement(TIMEOUT.values(), 2)
    assert [(a, b) for a, b in pairs if warnings(a.format(30), of_search(b).format(5))] == []


@pytest.mark.parametrize("rejection", REJECTIONS)
def test_any_rejection_conflicts_with_any_adoption(rejection):
    paths = "research.md", "plan.md"
    missed = [each for each in ADOPTIONS if warnings(rejection, each, paths) != ["conflict/stance"]]
    assert missed == []


@pytest.mark.parametrize("rejection", REJECTIONS)
def test_two_rejections_agree(rejection):
    paths = "research.md", "plan.md"
    assert [each for each in REJECTIONS if warnings(rejection, each, paths)] == []
