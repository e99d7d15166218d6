"""`display`, and enough of the IPython package for a Python that lacks it."""

from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


def display(*objects: object, **options: object) -> None:
    """Prints what a notebook would show as plain text."""
    for each in objects:
        print(repr(each))


class _Shown:
    """Stands for `HTML`, `Image`, `clear_output` and all else that only affects what the browser shows."""

    def __init__(self, data: object = None, *arguments: object, **options: object) -> None:
        self.data = data

    def __repr__(self) -> str:
        return f"<IPython.core.display.{type(self).__name__} object>"


class _Module(ModuleType):
    display = staticmethod(display)
    get_ipython = staticmethod(lambda: None)  # Libraries take this to mean that there is no display.
    version_info = (9, 0, 0, "")

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (_Shown,), {})


class IPythonStandIn:
    """The last finder."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        is_ours = name == "IPython" or (name.startswith("IPython.") and not path)
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ == "IPython":
            __import__("IPython.display")
