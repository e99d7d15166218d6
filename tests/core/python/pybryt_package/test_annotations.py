import subprocess
import sys

import numpy as np
import pybryt
import pytest
from pybryt import (
    Annotation,
    BeforeAnnotation,
    Collection,
    Event,
    ForbidCall,
    MemoryFootprint,
    MemoryFootprintValue,
    NotAnnotation,
    RequireCall,
    ReturnValue,
    XorAnnotation,
)
from pybryt import Value as V


def seen(*values):
    return MemoryFootprint.from_values(*(MemoryFootprintValue(value, time) for time, value in enumerate(values, 1)))


@pytest.mark.parametrize(
    ("annotation", "met", "unmet"),
    [
        (V(1).before(V(2)), [1, 2], [2, 1, 2]),
        (V(1).after(V(2)), [2, 1], [1, 2]),
        (V(1).before(V(2), occurrences="any"), [2, 1, 2], [2, 1]),
        (BeforeAnnotation(V(1), V(2), V(3)), [1, 2, 3], [1, 3, 2]),
        (V(1) & V(2) & V(3), [3, 1, 2], [3, 1]),
        (V(1) | V(2) | V(3), [3], [4]),
        (V(1) ^ V(2) ^ V(3), [2], [1, 2, 3]),
        (V(1) ^ (V(2) ^ V(3)), [2], [1, 2, 3]),
        (XorAnnotation(V(1), V(2), name="pair") ^ V(3), [1, 2, 3], [1, 3]),
        (XorAnnotation(V(1), V(2), V(3), failure_message="One only"), [3], []),
        (~V([1, 2]), [[2, 1]], [[1, 2]]),
        (NotAnnotation(V(1), V(2)), [3], [2]),
        (Collection(V(1), V(2)), [2, 1], [1]),
        (Collection(V(3), V(5), V(3), enforce_order=True), [3, 5, 3], [3, 5]),
    ],
)
def test_constructors_and_operators(annotation, met, unmet):
    assert annotation.check(seen(*met)).satisfied
    assert not annotation.check(seen(*unmet)).satisfied


def test_timestamps_may_be_equal_and_in_any_order():
    order = V("a").before(V("b"))
    assert order.check(MemoryFootprint.from_values("b", 4, "a", 4)).satisfied
    assert not order.check(MemoryFootprint.from_values("a", 5, "b", -4)).satisfied
    footprint = MemoryFootprint.from_values("b", np.int64(9), "a", 2)
    assert order.check(footprint).satisfied_at == footprint.num_steps == 9
    assert [item.value for item in footprint] == ["a", "b"]


@pytest.mark.parametrize("arguments", [(1,), (1, "soon"), (1, 1.5), (MemoryFootprintValue(1, 1), 2, 3)])
def test_a_value_without_a_timestamp_is_refused(arguments):
    with pytest.raises(TypeError, match="timestamp"):
        MemoryFootprint.from_values(*arguments)


def test_a_return_value_needs_a_return_event():
    footprint = MemoryFootprint.from_values(
        MemoryFootprintValue(1, 1, Event.LINE),
        MemoryFootprintValue(2, 2, None),
        MemoryFootprintValue(2, 3, Event.RETURN),
    )
    assert not ReturnValue(1).check(footprint).satisfied
    assert ReturnValue(2).check(footprint).satisfied_at == 3
    assert not V(1, kinds="returned").check(footprint).satisfied


def test_options_can_be_set_later():
    annotation = V(1.0)
    assert not annotation.check(seen(1.2)).satisfied
    annotation.atol = np.float32(0.5)
    annotation.success_message = "Close enough"
    assert [line.message for line in annotation.check(seen(1.2)).messages] == ["Close enough"]
    annotation.value = 7
    assert annotation.check_against(7.1)


def test_an_option_of_another_kind_is_refused():
    with pytest.raises(TypeError, match="no option 'sucess_message'"):
        V(1, sucess_message="Good")
    with pytest.raises(AttributeError, match="no option 'function'"):
        (V(1) & V(2)).function = "sort"
    with pytest.raises(TypeError, match="takes a name"):
        RequireCall(sorted)
    with pytest.raises(AttributeError, match="has no 'Atribute'"):
        _ = pybryt.Atribute


@pytest.mark.parametrize(
    ("make", "option", "value", "cause"),
    [
        (lambda **options: V(1, **options), "atol", -1, "^atol: expected a number"),
        (lambda **options: V(1, **options), "kinds", ["asigned"], '^kinds: "asigned" is misspelt'),
        (lambda **options: V(1, **options), "name", [7], "^name: expected text"),
        (lambda **options: ForbidCall("f", **options), "failure_message", 3, "^failure_message: expected text"),
        (lambda **options: V(1).before(V(2), **options), "occurrences", "last", "^occurrences: .*first, any"),
    ],
)
def test_a_bad_option_is_refused_where_it_is_set(make, option, value, cause):
    with pytest.raises(ValueError, match=cause):
        make(**{option: value})
    with pytest.raises(ValueError, match=cause):
        setattr(make(), option, value)


def test_a_misspelt_attribute_is_refused_but_a_note_is_not():
    annotation = V(1)
    annotation.author = "me"
    with pytest.raises(AttributeError, match="Did you mean 'success_message'"):
        annotation.sucess_message = "Good"


def test_a_tree_that_is_too_deep_is_refused():
    collection = Collection()
    collection.add(collection)
    with pytest.raises(ValueError, match="more than 200 deep"):
        collection.check(seen(1))


def test_a_parent_takes_its_children_off_the_tracked_list():
    tracked = Annotation.get_tracked_annotations()
    twin, lone = V(1), ForbidCall("sorted")
    choice = V(1) ^ V(2) ^ V(3)
    collection = Collection()
    collection.add(V(4))
    assert list(map(id, tracked)) == list(map(id, [twin, lone, choice, collection]))


def test_a_collection_removes_the_very_child():
    first, last = V(1), V(1)
    collection = Collection(first, V(2), last, enforce_order=True)
    collection.remove(last)
    assert collection.check(seen(1, 2)).satisfied
    with pytest.raises(ValueError, match="does not hold"):
        collection.remove(V(3))


def test_a_result_carries_its_evidence():
    result = V([1, 2]).before(V([5, 6]), name="order").check(seen((1, 2), [5, 7]))
    found, missed = result.children
    assert (result.name, result.verdict, result.satisfied_at) == ("order", "unmet", -1)
    assert (found.value, found.timestamp, missed.value) == ((1, 2), 1, None)
    assert "Nearest: [5, 7] at step 2" in missed.explanation
    assert repr(result) == "AnnotationResult(satisfied=False, annotation=pybryt.BeforeAnnotation)"
    assert result.to_dict()["annotation"]["type"] == "before"
    assert result.to_dict()["children"][0]["satisfied_at"] == 1


def test_importing_and_checking_need_no_numpy():
    script = "import sys, pybryt; assert pybryt.Value([1.5]).check_against([1.5]); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
