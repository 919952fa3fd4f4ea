"""submission → pieces → repair → run → autograded, for each student; `classwork` runs them all."""
