"""The exercises, one module a chapter: cases, known mistakes and other right ways."""
