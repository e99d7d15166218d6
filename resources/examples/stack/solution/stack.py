OPENER_OF = {")": "(", "]": "[", "}": "{"}


class Stack:
    """Items that come out in the reverse of the order in which they went in."""

    def __init__(self):
        self._items = []

    def push(self, item):
        self._items.append(item)

    def pop(self):
        top = self.peek()
        del self._items[-1]
        return top

    def peek(self):
        if not self._items:
            raise IndexError("the stack is empty")
        return self._items[-1]

    def __len__(self):
        return len(self._items)


def is_balanced(text):
    """Tell whether every bracket in text is closed by its partner, in the right order."""
    still_open = Stack()
    for character in text:
        if character in OPENER_OF.values():
            still_open.push(character)
        elif character in OPENER_OF and (not still_open or still_open.pop() != OPENER_OF[character]):
            return False
    return not still_open
