"""Two reports on one brief, a conclusion as a person might write it, and a model to judge them."""

import re

from tests.support.model_server import example_of

ALPHA, BETA, BRIEF, OUTPUT = "team-alpha.md", "team-beta.md", "brief.md", "mediated-conclusion.md"
FILES = {
    ALPHA: """# Team Alpha: lease the vans

## Cost

Leasing twelve vans costs $86,000 a year, going by three dealers' quotes.

## Charging

The depot can charge eight vans overnight on its present supply.

## Recommendations

Lease the whole fleet this spring, and sell the diesel vans.
""",
    BETA: """# Team Beta: buy the vans

## Cost

Buying twelve vans costs $410,000 once. Alpha leaves out the mileage fees of a lease.

## Recommendations

Buy four vans first, and measure their range through a winter.
""",
    BRIEF: """# Research Brief

## 2. Main Question

Should the bakery lease or buy electric vans?

## 6. Key Questions

1. What will the vans cost?
2. Can the depot charge them?

## 9. Mediator Evaluation Mode

Both
""",
}

WRITTEN = """## Mediated Conclusion

### 0. Evaluation Parameters
- Evaluation Mode: Both
- Report of Alpha: team-alpha.md
- Report of Beta: team-beta.md
- Key Questions from Brief: 2
- Brief Compliance: Alpha PASS | Beta PASS

### 1. Comparative Analysis

#### Key Question 1: What will the vans cost?
**Position: Alpha:**
- A lease is $86,000 a year.

**Position: Beta:**
- A purchase is $410,000.

**Mediator Evaluation:**
- Stronger: **Alpha**, since it has the dealers' own quotes.

#### Key Question 2: Can the depot charge them?
##### Position: Alpha
Eight vans a night.
##### Position: Beta
It would start with four.
##### Mediator Evaluation
- Stronger position: Comparable
- Justification: Neither asked the grid operator.

### 2. Scoring Table
| Dimension | Weight | Alpha | Beta | Delta | Justification |
|---|:-:|:-:|:-:|:-:|---|
| Evidence Strength | 50% | 8.0 | 6.0 | +2.0 | Alpha has quotes. |
| Risk Coverage | 30% | 5.0 | 7.0 | -2.0 | Beta tries a winter first. |
| Originality | 20% | 7.5 | 6.0 | +1.5 | Alpha sells the old vans. |
| **Weighted Total** | **100%** | **7.0** | **6.3** | **+0.7** | **Advantage: Alpha** |

### 3. Strengths and Weaknesses
#### Team Alpha
- Strengths: Real prices.
- Weaknesses: No mileage fees.
#### Team Beta
- Strengths: A cheap trial.
- Weaknesses: One price, unsourced.

### 4. Areas of Agreement
Both would go electric.

### 5. Areas of Divergence
They differ on the pace.

### 6. Final Recommendation
- **Stronger Team**: Alpha
- **Answer to Main Question**: Lease them.
- **Justification**: Only the lease has checked prices.

### 7. Action Items
1. Ask for the mileage fees. Owner: finance lead. Timeline: this week.
2. Survey the depot's supply (facilities manager, by 1 March).
3. The CFO signs the lease in Q2.

### 8. Risks
| Risk | Probability | Impact | Mitigation |
|---|---|---|---|
| Winter range | Med | High | Keep two diesels. |

### 9. Synthesis Proposal (Appendix D)
- Recommendation: YES
- Justification: A leased trial has the merits of both.
- User Request: "Approve Appendix D? Approved / Skip"

### Handoff Envelope — MED-01 → Conductor
**Type:** Forward
**Mode:** Full
**Gate Check:** PASS

**Key Parameters:**
- Evaluation Mode: Both
- Stronger Team: Alpha
- Brief Compliance: Alpha PASS | Beta PASS
- Synthesis: Proposed YES | Status: Pending
- Action Items: 3
"""


def judge(lease=8, buy=6, first_bonus=0, **fixed):
    """A model that knows the reports by what they say, and may favour the one it reads first."""

    def respond(prompt, schema):
        is_lease_first = "Leasing twelve" in prompt.partition("=== Report 2 ===")[0]
        scores = [lease, buy] if is_lease_first else [buy, lease]
        scores[0] += first_bonus
        leasing = f"Report {2 - is_lease_first}"
        answer = example_of(schema)
        for name, value in answer.items():
            if place := re.fullmatch(r"report_(\d)_score.*", name):
                answer[name] = scores[int(place[1]) - 1]
            elif name.startswith("timeline"):
                answer[name] = "within 14 days"
            elif value == "text":
                answer[name] = f"On {re.sub('report_._', '', name)}, {leasing} has quotes."
        if "stronger" in answer:
            is_even = scores[0] == scores[1]
            answer["stronger"] = "neither" if is_even else f"Report {1 + (scores[1] > scores[0])}"
        # Originality goes the other way, as one dimension often does.
        if "report_1_score_5" in answer:
            answer["report_1_score_5"], answer["report_2_score_5"] = (5, 6)[
                :: 2 * is_lease_first - 1
            ]
        return answer | {name: value for name, value in fixed.items() if name in answer}

    return respond


def redoing(*titles, then=None):
    """A model that finds the remarks to concern these parts."""

    def respond(prompt, schema):
        if "redo_1" not in schema["properties"]:
            return (then or judge())(prompt, schema)
        parts = re.findall(r"(?m)^(\d+)\. (.*)", prompt.rpartition("Parts:")[2])
        return {f"redo_{n}": "YES" if part.startswith(titles) else "NO" for n, part in parts}

    return respond


def sections(text):
    """The text under each heading of a part or a key question."""
    _, *pieces = re.split(r"(?m)^#{3,4} ((?!Team).*?)\r?$", text)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))
