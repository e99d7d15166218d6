import weakref


class Node:
    pass


node = Node()
node.items = [1, 2]
holder = [node]
reference = weakref.ref(node, lambda _: print("callback"))
del node, holder
print(reference())

members = {1}
reference = weakref.ref(members)
del members
print(reference())
