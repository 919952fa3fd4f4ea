"""From chapters in Markdown and declared exercises to source/ and release/."""
