"""What the tools that use the language model share."""
