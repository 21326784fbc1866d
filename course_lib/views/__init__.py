"""The pictures, tables and widgets of the lessons. A lesson loads only those that it uses."""

from importlib import import_module
from typing import Any

_CONTENTS = {
    "alternation": "als_stepper",
    "catalogue": "choose_k distance_shares find_a_song genre_counts leader_stepper song_cloud",
    "chooser": "choosers",
    "clips": "forwards_and_backwards listen sound_map sounds_like",
    "descent": "descent_stepper parabola_stepper rate_control repair_bench",
    "favourites": "artists_like for_your_favourites",
    "features": "endings group_profiles spread_dots",
    "groups": "distance_table groups_and_midpoints kmeans_stepper other_starts",
    "lists": "blind_spots list_board mark_a_list",
    "own_playlist": "against_catalogue name_groups playlist_groups",
    "own_plays": "new_artists who_listens_alike your_tail",
    "own_survey": "class_grid honest_check",
    "plays": "angles count_grid long_tail pick_a_song scoreboard similar_songs",
    "points": "hunt move_a_point points_on_map pythagoras song_map spread_map",
    "sound_features": "brightness_control loudness_control "
    "pitch_control tempo_control timbre_control",
    "space": "turn_in_3d",
    "survey": "find_a_taste mask row_totals score_dots",
    "tastes": "distance_maps sharpen taste_map",
    "text": "source table",
    "waves": "chord_spectrum spectrogram_stepper tone",
}
_HOMES = {name: module for module, names in _CONTENTS.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'course_lib.views' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
