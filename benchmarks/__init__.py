"""Measurements of a real site on this machine. Run each as `python -m benchmarks.NAME`."""
