type Pair[T] = tuple[T, T]
type Later = Undefined


def first[T: (int, str), *Ts, **P](items: list[T]) -> T:
    return items[0]


class Box[T](list[T]):
    size = 2
    doubles = [n * 2 for n in range(size)]

    def mapped[U](self, change) -> "Box[U]":
        return Box(change(item) for item in self if T.__name__ and U.__name__)


def shadowing(n):
    squares = [n * n for n in range(3)]
    return n, squares, sorted(locals())


names = {"a": ["x", "y"]}
print(Pair.__value__, Later.__name__, first([3]), first.__type_params__, Box.doubles, Box([1]).mapped(str))
print(
    shadowing(7),
    f"{'-'.join(names['a'])!r:>{len(names) + 7}} {f'{1 + 1=}'} {
        first([4])  # A comment.
    }",
)
