def total(numbers):
    """Return the sum of the numbers."""
    so_far = 0
    for number in numbers:
        so_far += number
    return so_far
