"""The running app, without its windows: one state machine that drives icon, window and shortcuts."""
