"""What is measured in real JupyterLab. Each function yields rows of (what, result)."""

import random
import shutil
import time
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from driver import (
    IDLE,
    LESSON_NAMES,
    in_kernel,
    open_notebook,
    run_all,
    run_cell,
    stop_kernel,
    write_notebook,
)
from samples import HANOI

HERE = Path(__file__).parent
KERNEL_MEGABYTES = (
    "import gc, psutil; gc.collect(); print(round(psutil.Process().memory_info().rss / 1e6))"
)


def press(page, cell, control, key):
    control.focus()
    cell.evaluate("cell => timeNextKey(cell)")
    page.keyboard.press(key)
    return page.evaluate("timed")


def set_disks(page, cell, n):
    """Returns the time of the last key press."""
    handle, times = cell.locator(".noUi-handle"), None
    while (now := float(handle.get_attribute("aria-valuenow"))) != n:
        times = press(page, cell, handle, "ArrowRight" if now < n else "ArrowLeft")
    return times


def medians(times):
    return {kind: median(each[kind] for each in times) for kind in times[0]}


def side_by_side(page, url, folder):
    shutil.copy(HERE / "baseline.py", folder)
    cells = ["baseline.show(hanoi, 6)", 'watch(hanoi, Slider(1, 10, start=6), "A", "C", "B")']
    write_notebook(folder / "b.ipynb", f"import baseline\nfrom hanoi_edu import *\n{HANOI}", *cells)
    open_notebook(page, url, "b.ipynb")
    run_all(page)
    page.add_script_tag(path=HERE / "probes.js")
    theirs, ours = page.locator(".jp-CodeCell").nth(1), page.locator(".jp-CodeCell").nth(2)
    theirs.locator("img").wait_for()
    redraw = medians(
        [press(page, theirs, theirs.locator(".noUi-handle"), "ArrowRight") for _ in range(30)]
    )
    yield (
        "one baseline redraw, 6 disks",
        "{work:.0f} ms; {shown:.0f} ms with the wait for the screen".format(**redraw),
    )
    ours.scroll_into_view_if_needed()
    step = medians(
        [press(page, ours, ours.locator(".hanoi-window"), "ArrowRight") for _ in range(100)]
    )
    faster = [
        f"{step[kind]:.1f} ms, {redraw[kind] / step[kind]:.0f}x faster"
        for kind in ("work", "shown")
    ]
    yield "key press to picture, 6 disks", "{}; with the wait, {}".format(*faster)
    for n in (3, 6, 10):
        times = []
        for _ in range(11):
            set_disks(page, ours, n - 1)
            times.append(set_disks(page, ours, n))
        first, ready = (
            f"{medians(times)[kind]:.0f} ms, {medians(times)[kind] / redraw['work']:.2f} redraws"
            for kind in ("work", "ready")
        )
        yield f"N slider to new picture, {n} disks", first
    yield "N slider until every step can be shown, 10 disks", ready
    yield from _ten_disks(ours)
    yield from _drag(page, ours)
    yield from _leaks(page, ours)
    stop_kernel(page)


def _ten_disks(cell):
    last = int(cell.get_by_role("slider", name="Step").get_attribute("max"))
    seeks = cell.evaluate(
        "(cell, steps) => timeSeeks(cell, steps)", random.Random(1).choices(range(last), k=300)
    )
    yield (
        "seek to any step, 10 disks",
        f"median {median(seeks):.1f} ms, 95th percentile {quantiles(seeks, n=20)[-1]:.1f} ms",
    )
    cell.locator(".hanoi-window").press("Home")
    last, moments = cell.evaluate("cell => timePlayback(cell)")
    gap = quantiles([after - before for before, after in pairwise(moments)], n=20)[-1]
    rate = 1000 * (len(moments) - 1) / (moments[-1] - moments[0])
    yield (
        "playback, 10 disks",
        f"{len(moments)} of {last} steps shown, {rate:.1f} a second, 95% within {gap:.1f} ms",
    )


def _drag(page, cell):
    cell.locator(".noUi-handle").hover()
    track = cell.locator(".noUi-base").bounding_box()
    page.mouse.down()
    for share in (0, 1, 0, 1, 0, 1, 4 / 9):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=9)
    page.mouse.up()
    start = time.perf_counter()
    page.wait_for_function(
        f"{IDLE} && document.querySelector('.hanoi-stage').textContent.includes('with hanoi(5, ')"
    )
    yield (
        "58 changes of N in one fast drag",
        f"the right picture {1000 * (time.perf_counter() - start):.0f} ms after it",
    )


def _leaks(page, cell):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def level():
        page.wait_for_timeout(1000)
        devtools.send("HeapProfiler.collectGarbage")
        metrics = {
            each["name"]: each["value"]
            for each in devtools.send("Performance.getMetrics")["metrics"]
        }
        return int(in_kernel(page, KERNEL_MEGABYTES)), metrics["JSEventListeners"], metrics["Nodes"]

    def sweep():
        for n in (10, 1, 6):
            set_disks(page, cell, n)

    def run_again(index=2):
        run_cell(page, index)
        page.locator(".jp-CodeCell").nth(index).locator(
            ".hanoi-stage svg, .jp-RenderedImage img"
        ).wait_for()

    for what, action, times in (
        ("216 changes of N", sweep, 12),
        ("216 more", sweep, 12),
        ("running the cell 50 times", run_again, 50),
        ("running the baseline's cell 50 times", lambda: run_again(1), 50),
    ):
        for _ in range(3):
            action()
        before = level()
        for _ in range(times):
            action()
        changes = [now - was for was, now in zip(before, level(), strict=True)]
        yield what, "kernel {:+} MB, listeners {:+}, page nodes {:+}".format(*changes)


def _run_afresh(page, url, name):
    open_notebook(page, url, f"{name}.ipynb")
    start = time.perf_counter()
    run_all(page)
    return time.perf_counter() - start


def lessons(page, url, folder):
    seconds, megabytes = [], []
    for name in LESSON_NAMES:
        stop_kernel(page)
        seconds.append(_run_afresh(page, url, name))
        for handle in page.locator(".noUi-handle").all():
            handle.press("End")
        page.wait_for_timeout(1500)
        megabytes.append(int(in_kernel(page, KERNEL_MEGABYTES)))
    stop_kernel(page)
    yield "Run All, each notebook in order", ", ".join(f"{each:.1f}" for each in seconds) + " s"
    yield "a notebook's kernel, sliders at their top", f"{min(megabytes)} to {max(megabytes)} MB"
