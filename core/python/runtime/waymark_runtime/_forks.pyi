def serve() -> None:
    """Serves the host's ForkServer. Returns only in a fork, which is then in a sandbox of its own."""
