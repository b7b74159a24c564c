from hypothesis import given, settings
from hypothesis import strategies as st

from gbforge.budget.stack.graph import RecursionFoundError, deepest_chains

NODES = range(5)
node = st.sampled_from(NODES)


def deepest_by_trying(at, edges, peaks, calls_left):
    if at in calls_left:
        if not calls_left[at]:
            return -1000
        calls_left = calls_left | {at: calls_left[at] - 1}
    onward = (
        own + deepest_by_trying(to, edges, peaks, calls_left) for to, own in edges[at].items()
    )
    return max([peaks[at], *onward])


@settings(max_examples=200)
@given(
    st.fixed_dictionaries({n: st.dictionaries(node, st.integers(1, 9), max_size=2) for n in NODES}),
    st.fixed_dictionaries({n: st.integers(0, 20) for n in NODES}),
    st.dictionaries(node, st.integers(1, 2)),
)
def test_no_path_is_deeper_than_the_bound(edges, peaks, bounds):
    cycle = None
    try:
        chain = deepest_chains([0], edges, peaks, bounds)[0]
    except RecursionFoundError as found:
        cycle = found.cycle
    if cycle:
        assert bounds.keys().isdisjoint(cycle)
        assert all(b in edges[a] for a, b in zip(cycle, cycle[1:] + cycle[:1], strict=True))
    else:
        deepest = deepest_by_trying(0, edges, peaks, bounds)
        assert chain.total == sum(step.own for step in chain.steps())
        assert chain.total >= deepest if bounds else chain.total == deepest


def test_a_cycle_of_tail_calls_takes_no_stack():
    edges = {0: {1: 2}, 1: {2: 0}, 2: {1: 0}}
    assert deepest_chains([0], edges, {0: 2, 1: 0, 2: 7}, {})[0].total == 9
