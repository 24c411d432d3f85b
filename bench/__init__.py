"""Speed, as ratios to a peer or a baseline in the same run. `make bench` runs it."""
