import functools
import sys


def endless(n):
    return endless(n + 1)


def through_builtins(n):
    return 0 if n == 0 else 1 + sum(through_builtins(n - 1) for _ in [0])


@functools.cache
def memoised(n):
    return 0 if n == 0 else 1 + memoised(n - 1)


def plain(n):
    return 0 if n == 0 else 1 + plain(n - 1)


try:
    endless(0)
except RecursionError:
    print("too deep")
print(plain(980), through_builtins(320), memoised(480))
sys.setrecursionlimit(10**6)
print(plain(200_000))
