"""Languages that have no parser here. One reader works on their tokens, with a table for each."""
