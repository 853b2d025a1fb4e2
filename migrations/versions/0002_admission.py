"""The rule that decided each incoming mail, and whether the referee has released it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Not in batch mode, which would rebuild the table.
    op.add_column("inbox", sa.Column("rule", sa.String(), nullable=False, server_default=""))
    op.add_column("inbox", sa.Column("released", sa.Boolean(), nullable=False, server_default=sa.false()))
    # Under revision 0001, a note on a new mail is what marks it as released.
    op.execute("UPDATE inbox SET released = (note != '') WHERE status = 'new'")
