"""The invariants, under their short name."""

from .annotations.invariants import invariant, list_permutation, matrix_transpose, string_capitalization

__all__ = ["invariant", "list_permutation", "matrix_transpose", "string_capitalization"]
