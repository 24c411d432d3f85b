"""Upcard's dealer, analyser and server. Only `upcard.exact` is a public Python API."""
