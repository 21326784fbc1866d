from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays


def tables(values, rows=(1, 12), columns=(1, 4), dtype=float):
    return arrays(dtype, st.tuples(st.integers(*rows), st.integers(*columns)), elements=values)


# Few distinct values, so that ties, duplicates and empty rows are common.
points = tables(st.integers(-8, 8).map(lambda n: n / 4))
counts = tables(st.sampled_from([0, 0, 1, 2, 50]), (2, 10), (2, 8)).filter(
    lambda table: table.any(axis=0).sum() >= 2
)
seeds = st.integers(0, 1000)
any_counts = tables(st.sampled_from([0, 0, 1, 2, 50]), (1, 10), (1, 8))
