def insertion_sort(items):
    """Sort items in place, smallest first."""
    raise NotImplementedError
