"""A study's radiomic features as files."""

import io
import json
import platform

import numpy as np

from gliomaseg.contract import InvalidInput, Region, Report
from gliomaseg.contract.anatomy import Structure
from gliomaseg.contract.names import FEATURES_CSV, FEATURES_JSON, FEATURES_PARQUET
from gliomaseg.core.features import parquet_metadata, settings_record, table_row
from gliomaseg.core.features.protocol import LOCATION_COLUMNS, read_protocol
from gliomaseg.core.image import resample
from gliomaseg.core.tables import write_csv, write_parquet
from gliomaseg.core.write.findings import Findings


def feature_files(findings: Findings) -> dict[str, bytes]:
    """One row as CSV and as Parquet, and as JSON together with the settings."""
    if platform.system() == "Windows":
        raise InvalidInput("Features cannot be computed on Windows; use WSL or --server.")
    from gliomaseg.core.features.extraction import extract  # its libraries load slowly
    from gliomaseg.core.features.subject import Subject

    protocol, study, report = (
        read_protocol(findings.feature_settings),
        findings.study,
        findings.report,
    )
    grid, own = findings.segmentation.grid, protocol.gliomaseg
    scans = {
        s: resample(study.aligned(s), grid) for s in study.scans if protocol.follows_pyradiomics
    }
    subject = Subject(study.brains, findings.segmentation, scans, report["midline"])
    subject = subject.bias_corrected() if own.n4 else subject
    row = extract(subject, protocol)
    if own.location or not study.scans:
        row |= _location(report)
    settings = settings_record(findings.feature_settings)
    record = {"format_version": 1, "settings": settings, "features": row, "flags": report["flags"]}
    if own.perturbations:
        record["perturbed"] = [
            extract(subject.perturbed(n), protocol) for n in range(own.perturbations)
        ]
    text, parquet = io.BytesIO(), io.BytesIO()
    rows = [table_row(row, report["needs_review"])]
    write_csv(text, list(rows[0]), rows, ascii_only=True)
    write_parquet(parquet, (), list(rows[0]), rows, parquet_metadata(settings))
    return {
        FEATURES_CSV: text.getvalue(),
        FEATURES_PARQUET: parquet.getvalue(),
        FEATURES_JSON: json.dumps(record, indent=2).encode(),
    }


def _location(report: Report) -> dict[str, float | None]:
    """Of all listed lesions together."""
    rows = [
        [*where["centre_mni_mm"], *(where["shares"].get(structure, 0) for structure in Structure)]
        for lesion in report["lesions"]
        if (where := lesion["location"])
    ]
    if not rows:
        return dict.fromkeys(LOCATION_COLUMNS)
    weights = [lesion["volumes_ml"][Region.WHOLE_TUMOUR] or 0 for lesion in report["lesions"]]
    return dict(zip(LOCATION_COLUMNS, np.average(rows, 0, weights).round(3).tolist(), strict=True))
