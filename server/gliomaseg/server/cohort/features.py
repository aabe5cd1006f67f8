"""The cohort's feature tables."""

import json
from collections.abc import Iterator, Sequence
from importlib.util import find_spec

import numpy as np

from gliomaseg.contract import Json, Output
from gliomaseg.contract.names import FEATURES_CSV, FEATURES_JSON, FEATURES_PARQUET
from gliomaseg.core.features import features_version, parquet_metadata, table_row
from gliomaseg.core.tables import Row, write_csv, write_parquet
from gliomaseg.server.cohort.store import STABILITY_CSV, Store
from gliomaseg.server.cohort.tables import Summary


def write_features(store: Store, summaries: Sequence[Summary]) -> None:
    """A row for each done case that has features by this run's settings, read one at a time."""
    version = features_version(store.config.settings)
    cases = [one for one in summaries if one.outputs.get(Output.FEATURES) == version]
    for name in (FEATURES_CSV, FEATURES_PARQUET, STABILITY_CSV):  # they describe earlier masks
        (store.out / name).unlink(missing_ok=True)
    if not cases:
        return

    def record(one: Summary) -> Json:
        return dict(json.loads((store.out / one.case / FEATURES_JSON).read_bytes()))

    def rows() -> Iterator[Row]:
        for one in cases:
            yield {
                "case": one.case,
                **table_row(record(one)["features"], bool(one.cells["needs_review"])),
            }

    # A mask alone has other columns than a study.
    examples = [
        record(one) for one in {bool(one.cells["sequences"]): one for one in cases}.values()
    ]
    names = {name: None for example in examples for name in example["features"]}
    columns = list(table_row(names, False))
    with store.writing(FEATURES_CSV) as stream:
        ascii_only = all(one.case.isascii() for one in cases)
        write_csv(stream, ("case", *columns), rows(), ascii_only=ascii_only)
    if find_spec("pyarrow"):  # the thin install has none
        with store.writing(FEATURES_PARQUET) as stream:
            write_parquet(
                stream, ("case",), columns, rows(), parquet_metadata(store.config.features)
            )
    if "perturbed" in examples[0]:
        repeats = ([one["features"], *one["perturbed"]] for one in map(record, cases))
        with store.writing(STABILITY_CSV) as stream:
            found = stability(list(names), repeats)
            write_csv(stream, ("feature", "icc", "cases"), found, ascii_only=True)


def stability(names: Sequence[str], cases: Iterator[Sequence[Row]]) -> Iterator[Row]:
    """Each feature's ICC(1,1), over the cases in which every repeat has it."""
    count, mean, between, within = np.zeros((4, len(names)))
    repeats = 0
    for rows in cases:
        values = np.array([[row.get(name) for name in names] for row in rows], float)
        whole, repeats = np.isfinite(values).all(axis=0), len(rows)
        own = np.where(whole, values.mean(axis=0), mean)
        # Welford's running sum of squares, which does not lose a small spread about a large mean.
        count += whole
        step = own - mean
        mean += step / np.maximum(count, 1)
        between += step * (own - mean)
        within += np.where(whole, values.var(axis=0, ddof=1), 0)
    with np.errstate(all="ignore"):
        among, inside = repeats * between / (count - 1), within / count
        iccs = (among - inside) / (among + (repeats - 1) * inside)
    for name, icc, number in zip(names, iccs.tolist(), count.tolist(), strict=True):
        yield {
            "feature": name,
            "icc": round(icc, 4) if np.isfinite(icc) else None,
            "cases": int(number),
        }
