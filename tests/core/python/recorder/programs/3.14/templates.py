import annotationlib


def later(x: Undefined, y: int = 1) -> Missing:
    z: AlsoUndefined = x + y
    return z


class Point[T = int]:
    x: int = 1
    y: NotYet


NotYet = float
count: int = 2
if count:
    chosen: str = "a"

name, width = "ada", 6
template = t"Hello {name.title()!r:>{width + 1}} and {count + 1=}"
print(template.strings, [(part.value, part.expression, part.format_spec) for part in template.interpolations])
print(later(1), annotationlib.get_annotations(later, format=annotationlib.Format.STRING), Point.__annotations__)
print(__annotate__(1))
try:
    int(name)
except ValueError, TypeError:
    print("either")
