"""The game itself: answers go in and messages come out, with no I/O."""
