"""Traces part of a process that Waymark did not start, for `with pybryt.check(...)`."""
