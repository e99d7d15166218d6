"""Random cases. Values are Python source, so that each side makes its own."""

import json

LEAVES = [
    *("0", "1", "2", "-3", "1.0", "2.5", "2.5001", "0.3", "0.1 + 0.2", "10**20", "10**20 + 1", "nan", "inf", "1j"),
    *("True", "False", "None", "'a'", "'A'", "'ab'", "''", "b'a'", "np.int64(2)", "np.float64(2.5)"),
    *("Fraction(5, 2)", "Decimal('2.5')"),
]
NUMBERS = ["0", "1", "2", "2.5", "2.5001", "-3"]
OPTIONS = [
    *["{}"] * 6,
    *("{'atol': 0.01}", "{'rtol': 0.01}", "{'atol': 0, 'rtol': 0}", "{'invariants': [invariants.list_permutation]}"),
    *("{'invariants': [invariants.string_capitalization]}", "{'invariants': [invariants.matrix_transpose]}"),
]
CONTAINERS = ["[{}]", "[{}]", "({})", "deque([{}])", "set([{}])", "dict(enumerate([{}]))", "dict(zip('xyz', [{}]))"]
TABLES = ["np.array([{}])", "np.array([[{}]])", "np.array([[{}]]).T", "pd.Series([{}])", "pd.DataFrame(dict(c=[{}]))"]


def value(random, depth=0):
    """As a form and its parts, or a leaf's text."""
    choice = random.random()
    if depth > 1 or choice < 0.35:
        return random.choice(LEAVES)
    if choice < 0.7:
        return random.choice(CONTAINERS + TABLES), [random.choice(NUMBERS) for _ in range(random.randint(1, 3))]
    form = random.choice([form for form in CONTAINERS if not form.startswith("set")])
    return form, [value(random, depth + 1) for _ in range(random.randint(0, 3))]


def near(random, original):
    """The same, or with one thing changed."""
    if isinstance(original, str):
        return original if random.random() < 0.3 else random.choice(LEAVES)
    form, parts = original
    are_numbers = bool(parts) and all(part in NUMBERS for part in parts if isinstance(part, str))
    are_numbers = are_numbers and all(isinstance(part, str) for part in parts)
    match random.randrange(5):
        case 0 if are_numbers:
            return random.choice(CONTAINERS + TABLES), parts
        case 1 if parts:
            place = random.randrange(len(parts))
            changed = random.choice(NUMBERS) if are_numbers else near(random, parts[place])
            return form, [*parts[:place], changed, *parts[place + 1 :]]
        case 2:
            return form, random.sample(parts, len(parts))
        case 3 if len(parts) > 1:
            return form, parts[:-1]
    return original


def text(value):
    return value if isinstance(value, str) else value[0].format("".join(f"{text(part)}, " for part in value[1]))


def match(random):
    expected = value(random)
    return text(expected), random.choice(OPTIONS), text(near(random, expected))


def annotation(random, depth=0):
    options = {
        option: f"{option} {random.randrange(1000)}"
        for option in ("success_message", "failure_message")
        if random.random() < 0.4
    }
    if random.random() < 0.15:
        options |= {"name": random.choice("ab"), **({"limit": 1} if depth == 0 and random.random() < 0.5 else {})}
    if depth > 2 or random.random() < 0.35:
        kind = "ReturnValue" if random.random() < 0.15 else "Value"
        return {"kind": kind, "value": random.randrange(8), "options": options, "children": []}
    kind = random.choice(["Before", "Before", "And", "Or", "Xor", "Not", "Collection"])
    count = {"Not": 1, "Xor": 2, "Collection": random.randint(0, 3)}.get(kind, random.randint(2, 3))
    return {
        "kind": kind if kind == "Collection" else f"{kind}Annotation",
        "ordered": random.random() < 0.5,
        "options": options,
        "children": [annotation(random, depth + 1) for _ in range(count)],
    }


def tree(random):
    times = sorted(random.randrange(30) for _ in range(random.randint(0, 14)))
    return {
        "annotations": [annotation(random) for _ in range(random.randint(1, 3))],
        "footprint": [(random.randrange(8), time, random.choice(["line", "line", "return"])) for time in times],
    }


REFERENCE = """
import pybryt

def sort(items):
    states = []
    for end in range(1, len(items)):
        items = sorted(items[: end + 1]) + items[end + 1 :]
        states.append(pybryt.Value(items, name=f"pass {end}"))
    pybryt.BeforeAnnotation(*states)
    pybryt.ReturnValue(items)
    pybryt.Value(sum(items) / len(items), atol=0.001)
    ~pybryt.Value(items[::-1])
    pybryt.ForbidImport("heapq")
"""
SORTS = [
    "def sort(items):\n    for i in range(1, len(items)):\n        while i and items[i - 1] > items[i]:\n"
    "            items[i - 1], items[i] = items[i], items[i - 1]\n            i -= 1\n    return items",
    "def sort(items):\n    return sorted(items, reverse=True)[::-1]",
    "import heapq\ndef sort(items):\n    return heapq.nsmallest(len(items), items)",
    "def sort(items):\n    for i in range(len(items)):\n        j = items.index(min(items[i:]))\n"
    "        items[i], items[j] = items[j], items[i]\n    return items",
]
ASIDES = [
    *("%load_ext autoreload\n%autoreload 2", "!echo hello", "lines = !echo hello", "len?", "%%time\nx = -1"),
    *("%%capture\nprint('quiet')", "%%bash\ntrue", "undefined", "display('shown')", "x = (1000\n% 900)", "[][1]"),
]


def write_notebook(path, sources):
    empty = {"metadata": {}, "outputs": [], "execution_count": None}
    cells = [{"cell_type": "code", "source": source, **empty} for source in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))


def write_course(random, folder):
    items = random.sample(range(10, 99), 6)
    write_notebook(folder / "reference.ipynb", [REFERENCE, f"sort({items})"])
    for number, sort in enumerate(SORTS):
        cells = [sort, f"result = sort({items})", "mean = sum(result) / len(result)\nmean"]
        for aside in random.sample(ASIDES, 4):
            cells.insert(random.randint(0, len(cells)), aside)
        write_notebook(folder / f"submissions/{number}.ipynb", cells)
    return str(folder)
