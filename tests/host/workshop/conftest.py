from tests.host.workshop.desk import desk  # noqa: F401
