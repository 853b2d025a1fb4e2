"""A snapshot's content in a column of its own, and an index for a campaign's undelivered mail."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("DELETE FROM snapshot")  # They are a cache.
    op.add_column("snapshot", sa.Column("content", sa.LargeBinary(), nullable=False, server_default=""))
    op.create_index("ix_outbox_campaign", "outbox", ["campaign_id", "status"])
