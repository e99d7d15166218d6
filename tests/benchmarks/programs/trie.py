import random

N = 1000


def insert(trie, word):
    node = trie
    for letter in word:
        node = node.setdefault(letter, {})
    node["end"] = True


def contains(trie, word):
    node = trie
    for letter in word:
        if letter not in node:
            return False
        node = node[letter]
    return "end" in node


random.seed(8)
words = ["".join(random.choices("abcdefgh", k=6)) for _ in range(N)]
trie = {}
for word in words:
    insert(trie, word)
print(sum(contains(trie, word[::-1]) for word in words))
