"""Runs inside the sandbox, and reports what happens there to the host. Every import here slows each run's start."""
