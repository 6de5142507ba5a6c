"""The page and its requests. Only `server/` knows of HTTP, so the rest can run in a browser."""
