"""A model of the public headers, and a writer for each binding."""
