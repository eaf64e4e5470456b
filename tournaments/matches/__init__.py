"""Matches: the referee, the log, results and live play."""
