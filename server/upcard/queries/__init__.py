"""What may be asked of the analyser, its answers, and the queues that share out its time."""
