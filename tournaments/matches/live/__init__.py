"""Live play in one web process: the asynchronous driver of the write path, and sockets."""
