"""Getting the course to people: a new course folder, a working copy, a handout, Gradescope."""
