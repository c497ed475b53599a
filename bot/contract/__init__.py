"""The classes that a skill is made of. They do no I/O, and skills import them through `bot.sdk`."""
