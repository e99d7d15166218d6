import pytest
from stack import Stack, is_balanced


def test_stacks_are_independent():
    first, second = Stack(), Stack()
    first.push(1)
    assert len(second) == 0


@pytest.mark.parametrize("text", ["(()", "())", "([)]"], ids=["left_open", "closed_twice", "crossed"])
def test_unbalanced(text):
    assert not is_balanced(text)
