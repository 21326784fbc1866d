"""The pictures, tables and widgets of the lessons."""

from course_lib.views.alternation import als_stepper
from course_lib.views.catalogue import (
    choose_k,
    distance_shares,
    find_a_song,
    genre_counts,
    leader_stepper,
    song_cloud,
)
from course_lib.views.clips import forwards_and_backwards, listen, sound_map, sounds_like
from course_lib.views.descent import descent_stepper, parabola_stepper, rate_control, repair_bench
from course_lib.views.favourites import artists_like, for_your_favourites
from course_lib.views.features import endings, group_profiles, spread_dots
from course_lib.views.groups import (
    distance_table,
    groups_and_midpoints,
    kmeans_stepper,
    other_starts,
)
from course_lib.views.lists import blind_spots, list_board, mark_a_list
from course_lib.views.plays import (
    angles,
    count_grid,
    long_tail,
    pick_a_song,
    scoreboard,
    similar_songs,
)
from course_lib.views.points import (
    hunt,
    move_a_point,
    points_on_map,
    pythagoras,
    song_map,
    spread_map,
)
from course_lib.views.sound_features import (
    brightness_control,
    loudness_control,
    pitch_control,
    tempo_control,
    timbre_control,
)
from course_lib.views.space import turn_in_3d
from course_lib.views.survey import find_a_taste, mask, row_totals, score_dots
from course_lib.views.tastes import distance_maps, sharpen, taste_map
from course_lib.views.text import source, table
from course_lib.views.waves import chord_spectrum, spectrogram_stepper, tone

__all__ = [
    "als_stepper",
    "angles",
    "artists_like",
    "blind_spots",
    "brightness_control",
    "choose_k",
    "chord_spectrum",
    "count_grid",
    "descent_stepper",
    "distance_maps",
    "distance_shares",
    "distance_table",
    "endings",
    "find_a_song",
    "find_a_taste",
    "for_your_favourites",
    "forwards_and_backwards",
    "genre_counts",
    "group_profiles",
    "groups_and_midpoints",
    "hunt",
    "kmeans_stepper",
    "leader_stepper",
    "list_board",
    "listen",
    "long_tail",
    "loudness_control",
    "mark_a_list",
    "mask",
    "move_a_point",
    "other_starts",
    "parabola_stepper",
    "pick_a_song",
    "pitch_control",
    "points_on_map",
    "pythagoras",
    "rate_control",
    "repair_bench",
    "row_totals",
    "score_dots",
    "scoreboard",
    "sharpen",
    "similar_songs",
    "song_cloud",
    "song_map",
    "sound_map",
    "sounds_like",
    "source",
    "spectrogram_stepper",
    "spread_dots",
    "spread_map",
    "table",
    "taste_map",
    "tempo_control",
    "timbre_control",
    "tone",
    "turn_in_3d",
]
