"""A stand-in for Slack on loopback, with a web page. The demo and the tests both run Steward against it."""
