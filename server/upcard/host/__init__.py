"""The card room: sessions, tables, accounts and limits, with no sockets."""
