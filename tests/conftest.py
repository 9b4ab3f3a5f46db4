import pytest
from hypothesis import HealthCheck, settings

from lexlint.engine.checking import Options, check_paths

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def check(tmp_path):
    """Writes a dictionary and returns its findings."""

    def run(text, name="dictionary.xml", **options):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return check_paths([path], Options(**options)).findings

    return run
