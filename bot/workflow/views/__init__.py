"""What a run's cards, receipts and reminders show."""
