"""Run by pbem as it opens a home, on the connection and inside the transaction that it gives."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
