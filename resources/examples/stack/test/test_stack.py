import pytest
from stack import Stack, is_balanced


@pytest.fixture
def stack():
    letters = Stack()
    for letter in "abc":
        letters.push(letter)
    return letters


def test_last_in_is_first_out(stack):
    assert [stack.pop(), stack.pop(), stack.pop()] == ["c", "b", "a"]


def test_peek_leaves_the_item(stack):
    assert stack.peek() == "c"
    assert len(stack) == 3


def test_empty_stack_raises():
    with pytest.raises(IndexError):
        Stack().pop()
    with pytest.raises(IndexError):
        Stack().peek()


def test_nested_brackets():
    assert is_balanced("{a: [f(x), (y)]}")


def test_wrong_partner():
    assert not is_balanced("(]")
