"""The figures and widgets of each chapter."""
