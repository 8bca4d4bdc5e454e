"""The tray icon and windows: a view of a session's events."""
