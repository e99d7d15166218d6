N = 3000


class Node:
    def __init__(self, value, rest):
        self.value = value
        self.next = rest


def length(node):
    count = 0
    while node is not None:
        count += 1
        node = node.next
    return count


def reverse(node):
    previous = None
    while node is not None:
        following = node.next
        node.next = previous
        previous, node = node, following
    return previous


head = None
for number in range(N):
    head = Node(number, head)
print(length(reverse(head)))
