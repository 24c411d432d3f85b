"""The compiled simulator: a chart, played for billions of rounds."""
