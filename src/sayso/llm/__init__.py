"""The Ollama client and server."""
