"""The insight types. Each file says what tables its type applies to, finds it, and words it."""
