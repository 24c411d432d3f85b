"""Flash cards: the choices that a player meets, how often, and what each mistake costs."""
