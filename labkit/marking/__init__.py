"""The judge. `check` runs it on the visible examples, and the grader on the hidden ones."""
