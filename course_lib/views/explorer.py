"""Redraw a picture or a table whenever a control changes."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import ipywidgets as widgets

from course_lib.errors import CourseError
from course_lib.views.canvas import Picture
from course_lib.views.live import Live
from course_lib.views.text import Text


class Explorer(Live):
    """`draw` gets each control's value, in order. `stops` lists such values for the site."""

    def __init__(
        self,
        draw: Callable[..., Picture | Text],
        *controls: widgets.Widget,
        stops: Sequence[Sequence] = (),
    ) -> None:
        self.controls, self.stops = controls, stops
        self._draw = lru_cache(maxsize=200)(draw)
        super().__init__(controls, self._current())
        for control in controls:
            control.style.description_width = "initial"
            control.observe(lambda _: self._refresh(), "value")
        self.show(self.still)

    def tour(self) -> Iterable[Picture | Text]:
        return [self._draw(*values) for values in self.stops] or [self.still]

    def _current(self) -> Picture | Text:
        return self._draw(*(control.value for control in self.controls))

    def _refresh(self) -> None:
        try:
            self.show(self._current())
        except CourseError as error:  # raised in a callback, it would reach only Jupyter's log
            self.say(str(error))


def text_box(
    name: str, value: str, offered: Sequence[str] = (), width: int = 420
) -> widgets.Widget:
    # Not a drop-down list: Jupyter takes letters typed at one as commands, and "x" cuts the cell.
    layout = {"width": f"{width}px"}
    return widgets.Combobox(
        value, options=list(offered), description=name, continuous_update=False, layout=layout
    )


def slider(name: str, value: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value, min=low, max=high, step=step, description=name)
