class Stack:
    """Items that come out in the reverse of the order in which they went in."""

    def push(self, item):
        raise NotImplementedError

    def pop(self):
        raise NotImplementedError

    def peek(self):
        raise NotImplementedError

    def __len__(self):
        raise NotImplementedError


def is_balanced(text):
    """Tell whether every bracket in text is closed by its partner, in the right order."""
    raise NotImplementedError
