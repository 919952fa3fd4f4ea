"""Pages for people: feedback for each student, and the class report."""
