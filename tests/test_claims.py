"""What the prose of the lessons says, where no cell shows it outright."""

import itertools
import re

import numpy as np
import pytest
from sklearn.metrics import silhouette_score

from course_lib import (
    als,
    comparison,
    contest,
    evaluation,
    factorisation,
    geometry,
    kmeans,
    lsa,
    recommend,
    similarity,
    simulate,
    views,
    weighting,
)
from course_lib.factorisation import CLASSIC
from course_lib.starts import random_groups
from course_lib.vectors import lengths, unit_rows
from tests.lessons import cells, run_cell


def test_01_the_midpoint_follows_a_quarter_of_the_way(run_of):
    explorer = views.move_a_point(run_of("01")["friends"])
    explorer.controls[0].value = 6
    assert "The midpoint has moved by (1, 0)" in explorer.caption.value


def test_01_the_hunt_can_be_won_at_the_midpoint(run_of):
    friends = run_of("01")["friends"]
    assert geometry.distance(friends, [7, 2]) ** 2 == pytest.approx([16, 17, 25, 34])
    explorer = views.hunt(friends)
    explorer.controls[0].value = 4.25
    assert "A better spot exists" in explorer.caption.value
    explorer.controls[1].value = 4.75
    assert "31.50. No spot does better" in explorer.caption.value
    for x, y in [(0, 0), (1, 7), (9, 3)]:
        completed = 4 * (x - 4.25) ** 2 + 20.75 + 4 * (y - 4.75) ** 2 + 10.75
        assert geometry.spread(friends, [x, y]) == pytest.approx(completed)


def least_spread_of_three_groups(points):
    """Tries every grouping, with each group as a set of bits."""
    sets = np.arange(2 ** len(points))
    members = (sets[:, None] >> np.arange(len(points))) & 1
    totals = ((members @ points) ** 2).sum(axis=1) / members.sum(axis=1).clip(1)
    spreads = members @ (points**2).sum(axis=1) - totals
    best = np.inf
    for first in sets[1::2]:
        second = sets[sets & first == 0]
        best = min(
            best, spreads[first] + (spreads[second] + spreads[sets[-1] ^ first ^ second]).min()
        )
    return best


def test_02_start_7_reaches_the_best_grouping_which_differs_in_one_song(run_of):
    run = run_of("02")
    songs, ours = run["songs"], run["result"]
    best = kmeans.fit(songs.points, 3, random_groups(15, 3, seed=7))
    assert best.spread == pytest.approx(least_spread_of_three_groups(songs.points))
    assert round(best.spread, 4) == 0.2241
    renamed = (np.array(names)[best.groups] for names in itertools.permutations(range(3)))
    differing = min((np.flatnonzero(groups != ours.groups) for groups in renamed), key=len)
    assert [songs.titles[row] for row in differing] == ["Set Fire to the Rain"]


def test_02_in_da_club_seems_to_move_wrongly_without_speechiness(run_of):
    songs, second = run_of("02")["songs"], run_of("02")["result"].history[1]
    assert second.movers.tolist() == [songs.row("In Da Club")]
    assert kmeans.nearest_groups(songs.points[:, :2], second.centres[:, :2])[8] != second.nearest[8]
    assert second.centres[:, 2].argmax() == second.nearest[8] == 1


def test_02_more_groups_give_less_spread(run_of):
    spreads = [kmeans.fit(run_of("02")["songs"].points, k).spread for k in (2, 3, 4, 5, 6, 15)]
    assert (np.diff(spreads) < 0).all() and spreads[-1] == 0


def test_02_the_catalogue_has_the_groups_and_titles_that_the_student_is_sent_to_find(run_of):
    run = run_of("02")
    centres = dict(zip(run["catalogue"].features, run["playlists"].centres.T, strict=True))
    assert centres["danceability"].argmax() == centres["valence"].argmax()
    assert centres["acousticness"].argmax() == centres["loudness"].argmin()
    assert (centres["instrumentalness"] > 0.5).sum() == 1
    genres = np.array(run["catalogue"].genres)
    assert genres[run["song"]] == "rock" and "rock" not in genres[run["mates"]]
    assert {"Believer", "Without Me"} < set(run["catalogue"].titles)


def test_03_a_taste_that_fits_ela_predicts_that_she_likes_d(run_of):
    tastes = np.array(list(itertools.product(np.arange(0, 6.5, 0.5), repeat=3)))
    predicted = tastes @ run_of("03")["features"]
    good = np.sqrt(((predicted[:, [0, 1, 2, 4]] - [2, 1, 5, 3]) ** 2).mean(axis=1)) < 0.8
    assert good.any() and (predicted[good, 3] > 4).all()


def test_03_the_parabola_settles_overshoots_or_climbs():
    def path(rate):
        sentences = [frame.description for frame in views.parabola_stepper(rate).frames]
        return np.array([float(text.split("t = ")[1].split(",")[0]) for text in sentences])

    assert path(0.1)[1] == 0.8 and (np.diff(path(0.1), 2) < 0).all()
    assert path(0.4)[1] > 2 and (np.diff(abs(path(0.4) - 2)) < 0).all()
    assert (np.diff(abs(path(0.6) - 2)) > 0).all()


def test_03_slow_good_and_diverging_rates(run_of):
    def share_left(rate):
        costs = factorisation.fit(run_of("03")["known"], CLASSIC.but(rate=rate)).costs
        return costs[-1] / costs[0]

    assert share_left(0.003) > 0.5 and max(map(share_left, (0.3, 3, 10))) < 0.03
    with pytest.raises(factorisation.Diverged):
        share_left(30)


def test_03_the_clues(run_of):
    run = run_of("03")
    classic = run["classic"]
    assert classic.history[0].predicted[:8].min() < 0
    assert sum(part.size for part in classic.model) == 415
    assert abs(classic.predicted.sum(axis=1) - 15).max() >= 3
    sizes = [np.linalg.norm(now.model.features) for now in classic.history]
    assert min(sizes) < sizes[0] / 3, "the features shrink to silence the noise"
    gaps = [
        float(word.strip(","))
        for word in run.printed("A to B").split()
        if word[:2] == "0." and word[-1] != ":"
    ]
    assert max(gaps[:3]) < 0.5 and gaps[3] > 0.8


def test_03_all_four_changes_are_best_on_the_practice_survey_and_none_helps_alone(run_of):
    practice = run_of("03")["practice"]
    known, scores = evaluation.hide(practice, 50, seed=2), {}
    changes = {"features": 4, "personal_bias": False, "song_means": True, "start_size": 0.1}
    for count in range(5):
        for names in itertools.combinations(changes, count):
            fit = factorisation.fit(known, CLASSIC.but(**{name: changes[name] for name in names}))
            scores[names] = evaluation.rmse(fit.predicted, practice, np.isnan(known))
    assert min(scores, key=scores.get) == tuple(changes)
    helpful = [names for names in scores if len(names) <= 2 and scores[names] < scores[()]]
    assert helpful == [("personal_bias", "song_means")]
    pair = factorisation.fit(known, CLASSIC.but(personal_bias=False, song_means=True))
    assert abs(pair.predicted.sum(axis=1) - 15).max() < 0.5


def test_03_forgetting_the_fine_breaks_the_gradient_check(run_of):
    run = run_of("03")
    cell = run.cell("by_nudging").replace("penalty=0.003).features", "penalty=0).features")
    assert len(set(run.printed("by_nudging").split())) == 1
    assert len(set(run_cell(cell, dict(run.names))[0].split())) == 2


def test_03_the_final_test(run_of):
    means, classic, rank, repaired = np.transpose(
        [list(run_of("03")["marks"](seed).values()) for seed in range(100, 120)]
    )
    assert 0.85 * means.mean() < classic.mean() < means.mean() and (classic > means).any()
    assert repaired.mean() < min(classic.mean() / 2, rank.mean())


def test_04_the_paper_example(run_of):
    run = run_of("04")
    rebuilt = lsa.rebuild(run["paper_weights"], run["paper_tastes"])
    assert rebuilt[run["paper"].row("Rock 3"), 0] > 3
    assert similarity.idf(run["paper"].counts)[:2].round(2).tolist() == [1, 1.81]
    frames = run.value("views.sharpen(paper").frames
    assert ["100.0%" in frame.description for frame in frames] == [False] * 5 + [True]


def test_04_the_crowd(run_of):
    crowd = run_of("04")["crowd"]
    audience = similarity.audience(crowd.counts)
    assert audience[crowd.row("Rap 48")] == 0 and audience[crowd.row("Folk 1")] > 100
    hits, tail = audience > 50, (audience > 0) & (audience < 10)
    pulls = (lengths(m) for m in (crowd.counts.sqrt(), run_of("04")["weights"]))
    without_idf, with_idf = (pull[hits].mean() / pull[tail].mean() for pull in pulls)
    assert without_idf > with_idf > 1


def test_04_the_map_picks_out_pop_and_metal_and_another_view_parts_jazz_from_rap(run_of):
    genres, unit = (
        np.array(run_of("04")["crowd"].genres),
        unit_rows(run_of("04")["tastes"]),
    )

    def separation(one, other, directions):
        points = unit[np.isin(genres, [one, other])][:, directions]
        return silhouette_score(points, genres[np.isin(genres, [one, other])])

    for one in ("Pop", "Metal"):
        assert min(separation(one, other, [1, 2]) for other in set(genres) - {one}) > 0.4
    assert separation("Jazz", "Rap", [1, 2]) < 0.1 and separation("Jazz", "Rap", [3, 4]) > 0.4


def test_04_real_listeners_rank_the_methods_differently(run_of, lastfm):
    run, shown = run_of("04"), []
    names = run.names | {"display": shown.append}
    run_cell(run.cell("USE_REAL_DATA = False").replace("= False", "= True"), names)
    run_cell(run.cell("lastfm_tags"), names)
    board, tags = names["board"], names["tags"]
    assert "Iron Maiden" in shown[0].still.plain
    assert [round(row["agreement"], 2) for row in board.values()] == [0.34, 0.32, 0.19, 0.22]
    assert max(board[name]["typical audience"] for name in ("TF-IDF", "LSA")) <= 2

    rows, tagged = comparison.judgeable(lastfm.counts, tags, 5), similarity.audience(tags) > 0
    assert len(rows) == 2818
    lenient = {
        name: board[name]["agreement"]
        / tagged[np.concatenate(comparison.neighbour_lists(method, rows, 10))].mean()
        for name, method in names["real_methods"].items()
    }
    assert sorted(lenient, key=lenient.get) == ["TF-IDF", "LSA", "Intersection", "Jaccard"]

    first = lsa.embed(similarity.tfidf(lastfm.counts), 2)[:, 0]
    assert round(np.corrcoef(first, similarity.audience(lastfm.counts))[0, 1], 2) == 0.83


def test_03_the_survey_has_twelve_possible_rows(run_of):
    assert len(np.unique(simulate.survey(2000).ratings, axis=0)) == 12
    assert float(run_of("03").printed("ratings.complete")) < 0.59 / 2


def test_05_starts_matter_on_islands_and_hardly_on_real_songs(run_of):
    run = run_of("05")
    islands, songs = (
        np.array([list(run["race"](run[name], k, seed).values()) for seed in range(20)])
        for name, k in (("islands", 9), ("scaled", 6))
    )
    assert (islands[:, 0] > 2 * islands.min()).all() and np.allclose(islands[:, 1:], islands.min())
    assert songs.max() < 1.05 * songs.min() and songs[:, 2].max() < 1.001 * songs.min()
    assert songs[:, 1].mean() >= songs[:, 0].mean()


def test_05_random_groups_start_in_one_heap(run_of):
    scaled = run_of("05")["scaled"]
    dealt, middle = random_groups(len(scaled), 6), geometry.midpoint(scaled)
    midpoints = [geometry.midpoint(scaled[dealt == group]) for group in range(6)]
    assert geometry.distance(midpoints, middle).max() < geometry.distance(scaled, middle).min()


def test_05_blind_guessing_of_the_genre(run_of):
    sizes = np.unique(run_of("05")["catalogue"].genres, return_counts=True)[1]
    assert round(((sizes / sizes.sum()) ** 2).sum(), 2) == 0.17


def test_06_what_the_lesson_says_of_the_data_and_the_weights(lastfm):
    assert np.median(similarity.audience(lastfm.counts.T)) == 50
    assert lastfm.counts.data.min() == 1 and lastfm.counts.max() > 300_000
    assert weighting.relative([[10], [100], [1000]]).data.round(1).tolist() == [0.5, 1, 1.5]
    assert lsa.dimmer(np.sqrt([[35, 1]])).round(2).tolist() == [0.91, 0.22]


def test_06_the_vote_beats_the_fine_model_alone(run_of):
    known, hidden, board = (run_of("06")[name] for name in ("known", "hidden", "board"))
    weights = weighting.relative(known)
    fine = recommend.fine_vectors(weights)
    alone = contest.by_factors(als.Factors(fine, weighting.tempered(weights).T @ fine), known)
    assert evaluation.mark_lists(alone, hidden)["NDCG"] < board["Two models vote"]["NDCG"]


def test_06_the_power_alone_nears_jaccard_and_the_suggested_division_beats_it(run_of):
    run = run_of("06")
    prose = "".join(cells("06-real-listeners", "markdown"))
    idea = re.search("`(return scores /.+?)`", prose)[1]

    def mark(lists):
        return round(evaluation.mark_lists(lists, run["validation"])["NDCG"], 3)

    def mine(power, ending="return scores"):
        code = run.cell("def my_method").split("trials =")[0].replace("return scores", ending)
        names = dict(run.names)
        run_cell(code.replace("power=1", f"power={power}"), names)
        return mark(contest.by_your_method(names["my_method"], run["practice"]))

    assert mine(0) == mark(contest.most_listeners(run["practice"]))
    assert mine(1) == mark(contest.intersection(run["practice"]))
    assert max(mine(2), mine(5)) < mine(3) == mine(4) == 0.183
    assert (mark(contest.jaccard(run["practice"])), mine(2, idea)) == (0.188, 0.191)


def test_06_thin_evidence_gives_short_vectors(run_of):
    model, audience = run_of("06")["model"], run_of("06")["audience"]
    for vectors in (model.broad.songs, model.fine):
        sizes = lengths(vectors)
        assert np.median(sizes[audience == 1]) < np.median(sizes[audience >= 100]) / 4


def test_06_a_ends_like_c_and_so_gets_rock_3(run_of):
    last, rock_3 = run_of("06")["history"][-1], run_of("06")["paper"].row("Rock 3")
    assert round(last.songs[rock_3] @ last.listeners[0], 1) == 0.9
    assert geometry.distance(last.listeners[0], last.listeners[2]) < 0.2
