"""The algorithms, data, pictures and exercises of the music recommendation course."""
