import pytest
from pybryt import Annotation


@pytest.fixture(autouse=True)
def nothing_tracked():
    Annotation.reset_tracked_annotations()
