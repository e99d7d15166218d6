N = 500


class Node:
    def __init__(self, value):
        self.value = value
        self.next = None


class Queue:
    def __init__(self):
        self.head = self.tail = None

    def put(self, value):
        node = Node(value)
        if self.tail is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node

    def get(self):
        node = self.head
        self.head = node.next
        return node.value


queue = Queue()
for number in range(N):
    queue.put(number)
print(sum(queue.get() for _ in range(N)))
