"""Sessions and the analysis queue: what a server does, still without sockets."""
