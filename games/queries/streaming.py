from django.db import connection


def release_connection() -> None:
    """Between batches it goes back to the pool, which a few slow readers could otherwise empty."""
    if connection.settings_dict["OPTIONS"].get("pool"):
        connection.close()
