"""The numbers in the class report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from autograder.grading.result import Item, Result
from autograder.standing import Standing

_BINS = 10
_STRUGGLING = 0.5  # of the automatic points


@dataclass
class Cluster:
    """Students whose answers to one exercise went wrong in the same way."""

    example: Item
    students: list[str] = field(default_factory=list)


def _outcome(item: Item) -> str:
    if item.points == item.max_points:
        return "right"
    return "blank" if item.blank else "partly" if item.points else "wrong"


def _by_size(clusters: dict[Any, Cluster]) -> list[Cluster]:
    return sorted(clusters.values(), key=lambda cluster: -len(cluster.students))


def summarise(standings: list[Standing], results: dict[str, Result]) -> dict[str, Any]:
    scored = [each for each in standings if each.score is not None]
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    known: dict[Any, Cluster] = {}
    unknown: dict[Any, Cluster] = {}
    attention = [(each, each.note) for each in standings if each.score is None]
    for standing in scored:
        result = results.get(standing.student, Result(""))
        automatic = [item for item in result.items if item.kind in ("exercise", "test")]
        for item in automatic:
            outcomes[item.title][_outcome(item)] += 1
            if found := item.diagnosis:
                key = (item.title, found["mistake"] or (found["seen"], found["actual"]))
                clusters = known if found["mistake"] else unknown
                clusters.setdefault(key, Cluster(item)).students.append(standing.student)
        earned, most = sum(i.points or 0 for i in automatic), sum(i.max_points for i in automatic)
        if earned < _STRUGGLING * most:
            attention.append((standing, f"{earned:g} of {most:g} automatic points"))

    most = max((each.max_score for each in standings), default=0) or 1
    scores = [each.score or 0 for each in scored]
    bins = Counter(max(0, min(_BINS - 1, int(_BINS * score / most))) for score in scores)
    return {
        "counts": Counter(each.status for each in standings),
        "scored": len(scored),
        "median": median(scores) if scores else 0,
        "most": most,
        "bins": [bins[i] for i in range(_BINS)],
        "outcomes": outcomes,
        "mistakes": _by_size(known),
        "unrecognised": _by_size(unknown),
        "attention": attention,
        "noted": [each for each in scored if each.note],
    }
