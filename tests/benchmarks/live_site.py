"""Prints the bytes fetched and the seconds until lesson 2 is live, on a first and a second visit.

It needs the extra "web", with npm and chromium on PATH. Name an exported folder to skip the build.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from driver import LAPTOP, find_chromium
from playwright.sync_api import sync_playwright
from static_host import NO_OTHER_HOST, live_address, static_server, wait_until_live

from hanoi_edu.classroom.export import export

REPEATS = 3


def visit(chromium, profile, address, sent):
    """Megabytes; and seconds until the lesson shows, its first view works, and all has run."""
    options = {"executable_path": find_chromium(), "args": NO_OTHER_HOST, "viewport": LAPTOP}
    with chromium.launch_persistent_context(profile, **options) as browser:
        page = browser.new_page()
        page.set_default_timeout(300_000)
        sent.clear()
        start = time.perf_counter()
        page.goto(live_address(address, "02_recursion.ipynb"))
        page.locator(".hanoi-notice").wait_for()
        readable = time.perf_counter() - start
        page.locator(".hanoi-view").first.wait_for(state="attached")
        first = time.perf_counter() - start
        wait_until_live(page)
        return sum(size for _, size in sent) / 1e6, readable, first, time.perf_counter() - start


def measure(site, work):
    visits = {"First": [], "Second": []}
    with static_server(site) as (address, sent), sync_playwright() as playwright:
        for repeat in range(REPEATS):
            for results in visits.values():
                results.append(visit(playwright.chromium, work / str(repeat), address, sent))
    print("| Visit | Fetched | Lesson shown | First view live | Whole lesson live |")
    print("|---|---|---|---|---|")
    for name, results in visits.items():
        size, *times = map(statistics.median, zip(*results, strict=True))
        print(f"| {name} | {size:.1f} MB |", *(f"{seconds:.1f} s |" for seconds in times))


with tempfile.TemporaryDirectory() as work:
    site = Path(sys.argv[1] if sys.argv[1:] else f"{work}/site")
    if not sys.argv[1:]:
        export(site, live=True)
    measure(site, Path(work))
