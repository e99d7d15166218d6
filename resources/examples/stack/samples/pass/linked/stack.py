class Node:
    def __init__(self, item, below):
        self.item = item
        self.below = below


class Stack:
    def __init__(self):
        self.top = None
        self.size = 0

    def push(self, item):
        self.top = Node(item, self.top)
        self.size += 1

    def pop(self):
        item = self.peek()
        self.top = self.top.below
        self.size -= 1
        return item

    def peek(self):
        if self.top is None:
            raise IndexError("empty")
        return self.top.item

    def __len__(self):
        return self.size


def closes(expected, character):
    return len(expected) > 0 and expected.pop() == character


def is_balanced(text):
    closers = {"(": ")", "[": "]", "{": "}"}
    expected = Stack()
    for character in text:
        if character in closers:
            expected.push(closers[character])
        elif character in ")]}" and not closes(expected, character):
            return False
    return len(expected) == 0
