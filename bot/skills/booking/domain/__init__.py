"""What is free and what is allowed. Bookings are written only in `store`."""
