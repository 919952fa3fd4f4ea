"""nbgrader's own gradebook, read and written in bulk: row by row takes longer than grading."""
