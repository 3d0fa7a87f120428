"""Tables on SQLite or PostgreSQL. Everything here blocks; the server calls it from threads."""
