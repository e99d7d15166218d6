class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop(0)

    def peek(self):
        return self.items[-1]

    def __len__(self):
        return len(self.items)


def is_balanced(text):
    opened = Stack()
    for character in text:
        if character in "([{":
            opened.push(character)
        elif character in ")]}":
            if len(opened) == 0 or opened.pop() + character not in ("()", "[]", "{}"):
                return False
    return len(opened) == 0
