"""Rules and word lists as data: how their files are read and applied."""
