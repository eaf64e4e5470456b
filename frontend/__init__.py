"""Pages, the REST API and sockets, all on the services of `tournaments`."""
