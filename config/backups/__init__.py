"""The whole site to and from one file. docs/operating/backups.md describes the format."""
