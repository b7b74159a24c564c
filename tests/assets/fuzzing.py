"""Damages JSON documents and text, one place at a time."""

import copy

from hypothesis import strategies as st

VALUES = [None, True, -1, 0, 3, 2**31, 2**70, 0.5, float("nan"), "", "x", "\0", "\ud800", [], {}]


def _places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from _places(value[key])


@st.composite
def damaged_json(draw, document):
    document = copy.deepcopy(document)
    places = list(_places(document))
    holder, key = places[draw(st.integers(0, len(places) - 1))]
    if draw(st.integers(0, 4)):
        holder[key] = draw(st.sampled_from(VALUES))
    else:
        del holder[key]
    return document


@st.composite
def damaged_xml(draw, text):
    """Odd parts are the values of attributes, and even parts the markup between them."""
    parts = text.split('"')
    parts[draw(st.integers(0, len(parts) - 1))] = ascii(draw(st.sampled_from(VALUES))).strip("'")
    return '"'.join(parts)
