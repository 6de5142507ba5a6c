"""Results as people and programs read them: tables, JSON, charts and HTML."""
