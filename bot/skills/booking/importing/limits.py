"""How much one import takes. Each is far above what an office has, and is checked before the work that it bounds."""

MEGABYTE = 1_000_000

FILE_BYTES = 50 * MEGABYTE
UNZIPPED_BYTES = 250 * MEGABYTE
ROWS = 250_000  # or occurrences, in a calendar
COLUMNS = 200  # those beyond are not read
RESOURCES = 20_000
EVENTS = 50_000
SERIES_OCCURRENCES = 20_000
TITLE_CHARACTERS = 10_000
