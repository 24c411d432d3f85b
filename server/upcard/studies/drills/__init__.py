"""What the drills and the trainer ask: flash cards, and a count's index plays."""
