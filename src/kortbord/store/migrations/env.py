"""Alembic runs this file, with the connection that `upgrade` hands it."""

from alembic import context

if __name__ != "kortbord.store.migrations.env":  # a plain import, by a tool that walks the package
    context.configure(connection=context.config.attributes["connection"])
    with context.begin_transaction():
        context.run_migrations()
