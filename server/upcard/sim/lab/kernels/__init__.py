"""What the lab does with the compiled round. Each stage is compiled only if a run needs it."""
