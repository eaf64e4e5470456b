"""The pages of events for players and spectators: finding one, joining it and following it."""
