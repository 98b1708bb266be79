"""What a player keeps on their device. docs/storage.md describes the stored form."""
