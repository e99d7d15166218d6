N = 200


class Node:
    def __init__(self, value):
        self.value = value
        self.previous = self.next = None


class Deque:
    def __init__(self):
        self.first = self.last = None

    def push_front(self, value):
        node = Node(value)
        node.next = self.first
        if self.first is None:
            self.last = node
        else:
            self.first.previous = node
        self.first = node

    def total(self):
        result = 0
        node = self.first
        while node is not None:
            result += node.value
            node = node.next
        return result


items = Deque()
for number in range(N):
    items.push_front(number)
print(items.total())
