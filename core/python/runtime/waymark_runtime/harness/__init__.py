"""Runs inside the sandbox, and reports what happens there to the host. Every import here slows each run's start."""

import gc

gc.disable()  # Starting up makes little garbage. Importer.install() turns the collector on again.
