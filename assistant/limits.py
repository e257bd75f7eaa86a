"""The largest inputs. docs/limits.md lists them, with those of the grammar and the rules."""

MEGABYTE = 1_000_000
LARGEST_FILE = 20 * MEGABYTE
MOST_LINES = 1_000_000  # of a file
LONGEST_INPUT = 20 * MEGABYTE  # characters of one line of a pipe, be it a directive that holds a whole table
LARGEST_IMPORT = 2 * MEGABYTE
LARGEST_ATTACHMENT = 8 * MEGABYTE  # of a file that is sent to a person
LONGEST_PASTE = 300_000  # characters
GLANCE = 30_000  # characters, within which a paste must show what it is
MOST_CHARACTERS = 500
MOST_ACTIONS = 1000  # in one line
MOST_DICE = 20_000
MOST_PEOPLE = 100  # at one table, each on their own device
LONGEST_PERSON_NAME = 32
MOST_OWNED = 12  # characters of one player
