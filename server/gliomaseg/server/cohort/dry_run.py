"""What `batch` would take for what."""

from gliomaseg.client.inputs import gather
from gliomaseg.contract import InvalidInput, Job
from gliomaseg.core.intake import preview
from gliomaseg.core.read import expanded
from gliomaseg.server.cohort.entry import Entry


def planned(entry: Entry) -> dict[str, str]:
    """The file or series in each role, or else the cause of the case's failure under "error"."""
    try:
        files, roles = gather(entry.study, **entry.roles)
        job = Job.of(files, roles, entry.series, trust_names=entry.trust_names)
        with expanded(job) as job:
            found_scans = preview(job) if entry.study or job.named else {}
            scans = {str(sequence): source for sequence, source in found_scans.items()}
    except InvalidInput as error:
        return {"error": str(error)}
    given = {role: str(entry.roles[role]) for role in ("reference", "mask") if role in entry.roles}
    found = " or ".join(path.name for path in entry.found_references)
    return scans | ({"reference": found} if found else {}) | given
