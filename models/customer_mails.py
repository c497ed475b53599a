"""The refunds skill's table."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import StewardTable


class CustomerMail(StewardTable, table=True):
    """The notice that goes to a customer once its run has succeeded. It is deleted when it is sent or given up."""

    __tablename__ = "steward_customer_mails"

    run_id: str = Field(primary_key=True)
    recipient: str
    subject: str
    body: str
    due_at: datetime = Field(index=True)
    failures: int = 0
    is_sending: bool = False  # stored first, so that after a crash it is never sent again
