"""Our charts and an instructor's own figures: what they say, and that a hall can read it."""

import base64
import io
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy
import pytest
from matplotlib import pyplot, rc_context
from matplotlib.figure import Figure
from PIL import Image

from hanoi_edu import Slider, explore
from hanoi_edu.drawing import draw_growth, draw_time
from hanoi_edu.errors import BadType
from hanoi_edu.scene.figures import as_scene
from hanoi_edu.widgets.prerender import MOST_BYTES, prerender_scenes


def labels(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def text_sizes(scene):
    """Each text that the browser is sent, and its size on a slide."""
    svg = ElementTree.fromstring(unquote(re.search(r'svg\+xml,(.*?)"', scene.svg())[1]))
    _, _, width, height = map(float, svg.get("viewBox").split())
    scale = min(scene.width / width, scene.height / height)
    return {
        text.text: scale * float(re.search(r"([\d.]+)px", text.get("style"))[1])
        for text in svg.iter("{http://www.w3.org/2000/svg}text")
    }


def assert_large_and_unclipped(scene):
    assert min(text_sizes(scene).values()) > 17.95
    png = base64.b64decode(scene._repr_mimebundle_()["image/png"])
    grey = numpy.array(Image.open(io.BytesIO(png)).convert("L"))
    assert grey.min() < 50 and min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) > 245


def test_growth_plots_the_known_values_and_says_what_each_counts():
    ordinary, logarithmic = draw_growth(5).figure.axes
    known = [[1, 2, 3, 4, 5], [1, 4, 9, 16, 25], [1, 3, 7, 15, 31], [1, 2, 6, 24, 120]]
    for ax in (ordinary, logarithmic):
        assert [list(line.get_ydata()) for line in ax.lines] == known
        assert all(list(line.get_xdata()) == known[0] for line in ax.lines)
    assert (ordinary.get_yscale(), logarithmic.get_yscale()) == ("linear", "log")
    assert labels(ordinary)[2:] == ["2ⁿ − 1: move the tower", "n!: list every order of the disks"]
    assert labels(logarithmic) == ["n = 5", "n² = 25", "2ⁿ − 1 = 31", "n! = 120"]


def test_growth_never_calls_a_rounded_value_equal():
    ordinary, logarithmic = draw_growth(64).figure.axes
    assert labels(logarithmic) == ["n = 64", "n² = 4,096", "2ⁿ − 1 ≈ 1.8×10¹⁹", "n! ≈ 1.3×10⁸⁹"]
    assert ordinary.lines[2].get_ydata()[-1] == float(18446744073709551615)
    ticks = {tick.get_position()[1]: tick.get_text() for tick in ordinary.get_yticklabels()}
    assert (ticks[5e18], ticks[1e19], ticks[1.5e19]) == ("5×10¹⁸", "10¹⁹", "1.5×10¹⁹")


@pytest.mark.parametrize(
    "n, speed, words, seconds, row",
    [
        (1, 1000, "1 disk: less than a second", 0.001, 0),
        (10, 1, "10 disks: about 17 minutes", 1023, 1),
        (64, 10**9, "64 disks: about 585 years", 18446744073.7, 3),
        (64, 1, "64 disks: about 585 billion years", 1.84467e19, 5),
    ],
)
def test_the_towers_bar_has_its_length_and_its_place(n, speed, words, seconds, row):
    chart = draw_time(n, speed)
    (ax,) = chart.figure.axes
    assert ax.texts[row].get_text() == words and chart.alt.startswith(words)
    lengths = [bar.get_width() for bar in ax.patches]
    assert lengths.pop(row) == pytest.approx(seconds, rel=1e-5)
    assert lengths == pytest.approx([60, 86_400, 2.52e9, 1.42e17, 4.35e17], rel=0.01)


@pytest.mark.parametrize("draw, args", [(draw_growth, [23]), (draw_time, [64, 10**9])])
def test_our_charts_are_legible_in_both_widths(draw, args):
    chart = draw(*args)
    before = chart.svg()
    assert_large_and_unclipped(chart)
    assert_large_and_unclipped(chart.narrow())
    assert chart.svg() == before


def test_an_instructor_can_restyle_a_chart_or_give_it_axes():
    with rc_context({"font.size": 16}):
        chart = draw_growth(8)
        chart.figure.axes[0].set_title("Mine")
        assert "Mine" in text_sizes(chart) and "Mine" in text_sizes(chart.narrow())
        assert_large_and_unclipped(chart)
    left, right, third = Figure().subplots(1, 3)
    assert list(draw_growth(8, ax=[left, right])._repr_mimebundle_()) == ["text/plain"]
    draw_time(8, ax=third)
    assert (len(left.lines), right.get_yscale(), third.get_xscale()) == (4, "log", "log")


def test_explore_takes_a_pyplot_figure_and_leaves_it_as_it_was_but_closed():
    def squares(n):
        figure, ax = pyplot.subplots(figsize=(9, 6))
        ax.plot([k * k for k in range(n)])
        ax.set(title=f'"Squares" <below> {n}', ylabel="square")
        ax.annotate("small print", (1, 1), size=7)
        return figure

    with rc_context({"backend": "agg"}):
        view = explore(squares, Slider(3, 9))
        view.inputs[0].value = 4
    assert pyplot.get_fignums() == [] and view.note.value == ""
    assert "%22Squares%22" in json.loads(view.player.scene)["svg"]
    assert 'alt="&quot;Squares&quot; &lt;below&gt; 4"' in view._repr_mimebundle_()["text/html"]
    assert_large_and_unclipped(view.scene)
    figure = view.scene.figure
    assert list(figure.get_size_inches()) == [9, 6]
    assert figure.axes[0].get_position().x0 == pytest.approx(0.125)


def test_an_exported_page_has_room_for_every_tower_at_four_speeds():
    scene = prerender_scenes(lambda: draw_time(64, 10**9), [])[""]
    assert 64 * 4 * len(scene["wide"]) < MOST_BYTES


def test_a_figure_of_very_many_shapes_is_sent_as_pixels():
    figure = Figure()
    figure.subplots().plot(range(4000), "o")
    assert 'href="data:image/png' in as_scene(figure).svg()


def test_a_chart_never_overwrites_a_file(tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    with pytest.raises(FileExistsError):
        draw_time(3).save(tmp_path / "mine.png")
    assert (tmp_path / "mine.png").read_text() == "mine"


@pytest.mark.parametrize(
    "result, words", [(None, "returned nothing"), (7, "type int"), (Figure().gca(), "ax.figure")]
)
def test_anything_else_gets_a_sentence(result, words):
    with pytest.raises(BadType, match=words):
        explore(lambda: result)
