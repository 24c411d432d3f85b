"""The analyser's answers, laid out for people: as text, CSV and HTML."""
