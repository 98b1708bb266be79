"""The course: its chapters, the boards that teach them, and the rating. See docs/learning.md."""
