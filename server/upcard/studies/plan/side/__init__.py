"""A side bet's part of a plan."""
