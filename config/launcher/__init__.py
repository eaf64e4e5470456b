"""Runs the whole site on one machine, with a private PostgreSQL and Redis. It needs no Django."""
