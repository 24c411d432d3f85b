"""The terminal table. It knows the game only through the dealer's lines."""
