"""What Waymark runs inside the interpreter."""
