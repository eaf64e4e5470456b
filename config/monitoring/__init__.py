"""What a running site tells its operator: logs, metrics and signs of life."""
