"""The pictures, tables and widgets of the lessons."""

from course_lib.views.descent import descent_stepper, parabola_stepper, rate_control, repair_bench
from course_lib.views.features import endings, group_profiles
from course_lib.views.groups import (
    distance_table,
    groups_and_midpoints,
    kmeans_stepper,
    other_starts,
)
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
from course_lib.views.space import turn_in_3d
from course_lib.views.survey import find_a_taste, mask, row_totals, score_dots
from course_lib.views.tastes import distance_maps, sharpen, taste_map
from course_lib.views.text import source, table

__all__ = [
    "angles",
    "count_grid",
    "descent_stepper",
    "distance_maps",
    "distance_table",
    "endings",
    "find_a_taste",
    "group_profiles",
    "groups_and_midpoints",
    "hunt",
    "kmeans_stepper",
    "long_tail",
    "mask",
    "move_a_point",
    "other_starts",
    "parabola_stepper",
    "pick_a_song",
    "points_on_map",
    "pythagoras",
    "rate_control",
    "repair_bench",
    "row_totals",
    "score_dots",
    "scoreboard",
    "sharpen",
    "similar_songs",
    "song_map",
    "source",
    "spread_map",
    "table",
    "taste_map",
    "turn_in_3d",
]
