"""A progress bar for long runs, on standard error if that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TimeRemainingColumn

from upcard_protocol.report import Tally, write_result


@contextmanager
def showing_progress(total: int, tally: Callable[[], Tally], deviations: float) -> Iterator[None]:
    """The bar looks at the tally a few times a second, so the run itself pays nothing."""

    class Bar(Progress):
        def get_renderable(self) -> RenderableType:
            now = tally()
            result = write_result(now.mean, now.error(deviations))
            for task in self.task_ids:
                self.update(task, completed=now.hands, description=f"{now.hands:,} rounds {result}")
            return super().get_renderable()

    console = Console(stderr=True)
    columns = BarColumn(), "{task.description}", TimeRemainingColumn()
    with Bar(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        bar.add_task("", total=total or None)
        yield
