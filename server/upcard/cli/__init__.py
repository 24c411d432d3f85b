"""The commands. This is the only place where the clients meet the server."""
