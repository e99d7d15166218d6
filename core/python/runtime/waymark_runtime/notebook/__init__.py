"""Runs notebooks without Jupyter. The host has put each one's cell text in its place: see core/footprint/cells.h."""
