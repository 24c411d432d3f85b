class Mistake(ValueError):
    """Something that a user gave will not do. The message is one line that names the cause."""
