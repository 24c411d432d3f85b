"""Statistics of play at the real dealer: each shoe's result, and comparisons of players."""
