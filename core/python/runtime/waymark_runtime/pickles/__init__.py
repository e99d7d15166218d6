"""Reads PyBryt's dill pickles. Nothing that a pickle names is imported or called: it is read into inert records, and
references are built from those of them whose names are on a list.
"""
