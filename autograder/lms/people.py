"""Lasting identities: one student keeps one folder name, whatever a platform calls them."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from autograder.course import Course
from autograder.lms import store
from autograder.lms.identity import Identity, within
from autograder.lms.matching import check_same_assignment, match
from autograder.lms.names import Namespace, nfc, some, spellings, student_id
from autograder.lms.placing import load_receipts
from autograder.lms.rosters import Roster, read_roster


@dataclass(frozen=True)
class Person:
    """Each field is "" if unknown."""

    name: str = ""
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""  # never Moodle's number, which does not last


def load_people(course: Course) -> dict[str, Person]:
    """By student id, everyone who has been in a download or on a roster."""
    return {
        student: Person(
            who.name, who.first_name, who.last_name, who.keys.get("email", ""), who.lms_id
        )
        for student, who in load_identities(course).items()
    }


def load_identities(course: Course) -> dict[str, Identity]:
    return {student: Identity(**fields) for student, fields in store.load(course, "people").items()}


def flagged_late(course: Course, chapter: str) -> set[str]:
    """Students whose work Canvas marked LATE. It gives no time."""
    return {student for student, each in load_receipts(course, chapter).items() if each.late}


def enrolled(course: Course, chapter: str) -> set[str]:
    """The students on the roster last given for this chapter."""
    return set(store.load(course, "rosters").get(chapter, []))


def enrol(course: Course, chapter: str, roster: Path) -> list[str]:
    """Record a roster, tying its rows to the students already known. Returns notices."""
    sheet = read_roster(roster, chapter)
    with store.lock(course):
        register = Register(course, chapter)
        register.check(sheet)
        notices = register.enrol(sheet)
        register.save()
    if strangers := sorted(register.submitted - register.enrolled):
        notices.append(f"Sent work but not on the roster: {some(strangers)}.")
    return notices


class Register:
    """Everyone known to the course, as seen from one chapter. Only `save` writes."""

    def __init__(self, course: Course, chapter: str) -> None:
        self.course, self.chapter = course, chapter
        self.recorded = load_identities(course)
        self.enrolled = enrolled(course, chapter)
        self.submitted = set(course.students("submitted", chapter))
        others = (course.students("submitted", each) for each in course.chapters())
        folders = sorted(self.submitted.union(*others) - self.recorded.keys())
        self.known = self.recorded | {each: _of_folder(each) for each in folders}

    def check(self, roster: Roster) -> None:
        senders = (self.known[student] for student in sorted(self.submitted))
        check_same_assignment(roster, senders, self.chapter)

    def find(self, roster: Roster, students: set[str]) -> list[str | None]:
        """The student on each row. `students`, who have work to their name, come first."""
        first = {each: self.known.get(each) or _of_folder(each) for each in sorted(students)}
        return match([row.who for row in roster.rows], [first, self.known], self.chapter)

    def enrol(self, roster: Roster) -> list[str]:
        rows = [row.who for row in roster.rows]
        students, notices = self._record(rows, self.find(roster, self.submitted))
        self.enrolled = {
            student for student, row in zip(students, roster.rows, strict=True) if not row.is_test
        }
        return notices

    def admit(self, senders: list[Identity]) -> tuple[list[str], list[str]]:
        """A student id for each sender in a download, and notices."""
        # Of one person's two entries, the one already in use for this chapter comes first.
        order = sorted(self.known, key=lambda s: (s not in self.submitted, s not in self.enrolled))
        known = {student: self.known[student] for student in order}
        students, notices = self._record(senders, match(senders, [known], self.chapter))
        if any(within(self.chapter, "anonymous") in who.keys for who in senders):
            notices.append(
                "This download is anonymous, so its grades cannot be put in Canvas's sheet."
            )
        return students, notices

    def save(self) -> None:
        store.save(self.course, "people", {s: vars(who) for s, who in self.recorded.items()})
        rosters = store.load(self.course, "rosters")
        store.save(self.course, "rosters", rosters | {self.chapter: sorted(self.enrolled)})

    def _record(
        self, seen: list[Identity], matches: list[str | None]
    ) -> tuple[list[str], list[str]]:
        taken = Namespace(self.known)
        wanted = Counter(_wanted_id(who) for who in seen)
        students, new = [], []
        for who, student in zip(seen, matches, strict=True):
            if student is None:
                student = _wanted_id(who)
                if (student in taken or wanted[student] > 1) and "label" not in who.keys:
                    student = student_id(f"{student}-{next(iter(who.keys.values()), '')}")
                student = taken.claim(student)
                new.append(student)
            before = self.known.get(student, Identity())
            self.known[student] = self.recorded[student] = before.updated(who)
            students.append(student)
        return students, self._namesakes(new)

    def _namesakes(self, new: list[str]) -> list[str]:
        if not new:
            return []
        forms = {student: spellings(who.name) for student, who in self.known.items()}
        bearers = Counter(form for own in forms.values() for form in own)
        shared = {form for student in new for form in forms[student] if bearers[form] > 1}
        if not shared:
            return []
        namesakes = sorted(student for student, own in forms.items() if own & shared)
        return [
            f"These share a name and are kept as separate students: {some(namesakes)}. Only a "
            "lasting number, username or email address (see --roster) links them across chapters."
        ]


def _of_folder(student: str) -> Identity:
    """All that is known of a folder made by hand or by `nbgrader collect`."""
    return Identity({"label": nfc(student)})


def _wanted_id(who: Identity) -> str:
    return student_id(who.handle or who.shown.lower())
