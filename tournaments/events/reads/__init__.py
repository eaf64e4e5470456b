"""What pages, the API and actions read of an event. Nothing here changes one."""
