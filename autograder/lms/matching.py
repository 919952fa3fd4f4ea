"""Deciding which known student a file or a row belongs to. Any doubt means no match."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from autograder.errors import UserError
from autograder.lms.identity import Identity, within
from autograder.lms.names import fold, spellings, words
from autograder.lms.rosters import Roster

# A clue that so many students share says nothing, and comparing them all would be quadratic.
_COMMONPLACE = 25

Clues = Callable[[Identity], Iterable[str]]
Agree = Callable[[Identity, Identity, str], bool]


def match(
    seen: list[Identity], groups: list[dict[str, Identity]], chapter: str
) -> list[str | None]:
    """The student that each identity is, if any. No student is given out twice.

    Each group of known students is tried in turn, from the surest kind of clue to the weakest.
    """
    numbers = [within(chapter, "moodle"), within(chapter, "anonymous"), "canvas", "brightspace"]
    kinds = [*numbers, "sis", "login", "email", "id", "label"]
    present = {kind for who in seen for kind in who.keys}
    steps: list[tuple[Clues, Agree, bool]] = [
        (partial(_key, kind), partial(_same_key, kind, numbers), True)
        for kind in kinds
        if kind in present
    ]
    steps += [(partial(_aliases, kinds), partial(_same_alias, kinds), False)]
    steps += [(_names, lambda a, b, _: not _differ(a, b, kinds), False)]

    found: dict[int, str] = {}
    for known in groups:
        for clues, agree, sure in steps:
            taken = set(found.values())
            waiting = {index: who for index, who in enumerate(seen) if index not in found}
            if waiting:
                free = {student: who for student, who in known.items() if student not in taken}
                found |= _pair(waiting, free, clues, agree, sure)
    return [found.get(index) for index in range(len(seen))]


def _pair(
    waiting: dict[int, Identity], free: dict[str, Identity], clues: Clues, agree: Agree, sure: bool
) -> dict[int, str]:
    holders = defaultdict(list)
    for student, who in free.items():
        for clue in clues(who):
            holders[clue].append(student)
    options = {}
    for index, who in waiting.items():
        fitting = [
            student
            for clue in clues(who)
            if len(holders[clue]) <= _COMMONPLACE
            for student in holders[clue]
            if agree(who, free[student], clue)
        ]
        if sure and len(fitting) > 1:
            # Those who share a sure key and a name are one person, entered twice for want of a
            # roster, so the first will do.
            same_name = [each for each in fitting if words(free[each].name) == words(who.name)]
            fitting = (same_name or fitting)[:1]
        options[index] = set(fitting)
    claims = Counter(student for fitting in options.values() for student in fitting)
    return {
        index: student
        for index, students in options.items()
        for student in students
        if len(students) == 1 and claims[student] == 1
    }


def _key(kind: str, who: Identity) -> list[str]:
    return [who.keys[kind]] if kind in who.keys else []


def _same_key(kind: str, numbers: list[str], a: Identity, b: Identity, _: str) -> bool:
    # Moodle's number may be a group's, and nothing but a file name vouches for Brightspace's.
    if kind.startswith(("moodle", "brightspace")) and not _share_a_word(a.name, b.name):
        return False
    return not _differ(a, b, numbers)


def _aliases(kinds: list[str], who: Identity) -> set[str]:
    """Keys of any kind, since a folder may be named after a username, a number or an address."""
    values = [who.keys[kind] for kind in kinds if kind in who.keys]
    values.append(who.keys.get("email", "").partition("@")[0])
    return {fold(value).lstrip("0") for value in values} - {""}


def _same_alias(kinds: list[str], a: Identity, b: Identity, alias: str) -> bool:
    if _differ(a, b, kinds):
        return False
    # Numbers of two kinds can be equal by chance.
    if alias.isdigit() and a.name and b.name:
        return bool(spellings(a.name) & spellings(b.name))
    return _share_a_word(a.name, b.name)


def _names(who: Identity) -> set[str]:
    return spellings(who.name or who.keys.get("label", ""))


def _differ(a: Identity, b: Identity, kinds: list[str]) -> bool:
    shared = (kind for kind in kinds if kind in a.keys and kind in b.keys)
    return any(_exact(kind, a) != _exact(kind, b) for kind in shared)


def _exact(kind: str, who: Identity) -> str:
    return fold(who.keys[kind]) if kind == "label" else who.keys[kind]


def _share_a_word(a: str, b: str) -> bool:
    """True also if either name is unknown."""
    ours, theirs = words(a), words(b)
    return not (ours and theirs) or bool(set(ours) & set(theirs) or spellings(a) & spellings(b))


def check_same_assignment(roster: Roster, senders: Iterable[Identity], chapter: str) -> None:
    """Refuse a Moodle worksheet that has the same people as the download under other numbers."""
    kind = within(chapter, "moodle")
    rows = {row.who.keys[kind]: row.who for row in roster.rows if kind in row.who.keys}
    names = {spelling for who in rows.values() for spelling in spellings(who.name)}
    agreeing, clashing = 0, []
    for who in senders:
        sent_as = who.keys.get(kind, "")
        if sent_as in rows and _share_a_word(who.name, rows[sent_as].name):
            agreeing += 1
        elif sent_as and spellings(who.name) & names:
            clashing.append(f"{who.name} sent work as participant {sent_as}")
    if len(clashing) > agreeing:
        raise UserError(
            f"{roster.table.name} is the worksheet of another Moodle assignment ({clashing[0]}, "
            f"but has another number there); download the one for {chapter}."
        )
