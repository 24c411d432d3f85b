"""A game's or a side bet's file, as a designer starts, changes and tries it."""
