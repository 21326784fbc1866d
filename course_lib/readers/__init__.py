"""Read a class's own playlists, surveys and listening histories."""
