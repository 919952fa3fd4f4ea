"""nbgrader's own gradebook. Rows are read and written in bulk: one by one, they take longer than grading."""
