"""What people see: cards, forms, notices, App Home, calendars and exports."""
