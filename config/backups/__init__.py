"""The whole site to and from one file. docs/operating.md describes the format."""
