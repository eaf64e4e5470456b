"""The rules of every match, as pure code.

`decide` turns a state and a command into log entries, and `apply` turns a state and an entry into
the next state. Replay needs only `apply`, so every judgement that may change between releases
(who is late, away or gone) is made in `decide` and written into the entry.

Names that end in `_at` are real times, in milliseconds since 1970 on PostgreSQL's clock. Names
that end in `_ms` are match time, which runs from the opening of the table at the match's clock
rate and stands still during a pause.
"""
