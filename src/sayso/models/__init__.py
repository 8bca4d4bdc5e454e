"""Getting and checking models. The only code that may leave this machine."""
