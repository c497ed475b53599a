"""What all of Steward runs on: transactions, leases, the audit log, and the known people and skills."""
