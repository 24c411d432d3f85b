"""The database. Only `entries` may be imported without loading SQLAlchemy."""
