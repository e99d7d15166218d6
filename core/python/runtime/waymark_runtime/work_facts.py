"""Tells the recorder which calls of libraries take time by the size of a container."""


class Cost:
    """In the order of Cost in work.h."""

    NOTHING, SUBJECT, SOLE_ARGUMENT, OTHER_ARGUMENTS, EVERYTHING, SUM, SORT, SHIFT, HALVING, SKIP, TRANSPOSITION = (
        range(11)
    )


_NAMES = {
    Cost.SUBJECT: """
        list tuple set frozenset dict bytes bytearray collections.deque collections.Counter collections.OrderedDict
        list.copy list.count list.index list.remove list.reverse tuple.count tuple.index set.copy dict.copy
        dict.fromkeys collections.deque.copy collections.deque.count collections.deque.index collections.deque.remove
        collections.deque.insert collections.deque.reverse collections.Counter.total copy.copy copy.deepcopy
        heapq.heapify bisect.insort bisect.insort_left bisect.insort_right set.difference frozenset.difference
        set.issubset frozenset.issubset collections.Counter.most_common
    """,
    Cost.SOLE_ARGUMENT: "min max",
    Cost.OTHER_ARGUMENTS: """
        list.extend collections.deque.extend collections.deque.extendleft set.update set.difference_update dict.update
        collections.Counter.update collections.Counter.subtract str.join bytes.join str.startswith str.endswith
        set.issuperset set.isdisjoint functools.reduce
    """,
    Cost.EVERYTHING: """
        any all math.fsum math.prod math.dist set.union set.intersection set.symmetric_difference frozenset.union
        frozenset.intersection heapq.nsmallest heapq.nlargest random.Random.shuffle random.Random.sample
    """,
    Cost.SUM: "sum",
    Cost.SORT: """
        sorted list.sort statistics.median numpy.sort numpy.argsort numpy.unique
        numpy.ndarray.sort numpy.ndarray.argsort pandas.Series.sort_values pandas.DataFrame.sort_values
    """,
    Cost.SHIFT: "list.insert list.pop",
    Cost.HALVING: """
        bisect.bisect_left bisect.bisect_right heapq.heappush heapq.heappop heapq.heappushpop heapq.heapreplace
        numpy.searchsorted numpy.ndarray.searchsorted
    """,
    Cost.SKIP: "itertools.islice",
    Cost.TRANSPOSITION: "zip",
    Cost.NOTHING: """
        str str.format numpy.shape numpy.ndim numpy.size numpy.asarray numpy.reshape numpy.transpose numpy.ndarray.item
        numpy.ndarray.reshape numpy.ndarray.transpose numpy.ndarray.ravel numpy.ndarray.view
    """,
}
_COSTS = {name: cost for cost, names in _NAMES.items() for name in names.split()}
_GO_OVER_EVERYTHING = ("str.", "bytes.", "re.", "statistics.", "numpy.", "pandas.", "scipy.")


def cost_of(callee: str) -> int:
    """By the dotted name from callee_facts.py."""
    is_linear = callee.startswith(_GO_OVER_EVERYTHING) and not callee.startswith("re.Match")
    return _COSTS.get(callee, Cost.EVERYTHING if is_linear else Cost.NOTHING)
