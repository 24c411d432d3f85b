"""Thin drivers: they move bytes between a socket and the host."""
