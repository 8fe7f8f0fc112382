"""A plain static server on loopback, and a Chromium that can reach no other host.

The live site's tests and its benchmark share them.
"""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from driver import IDLE, PANEL, find_chromium, wait_for_players

# Unlike a route, this also holds in workers, and leaves the browser's cache on.
NO_OTHER_HOST = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
BAR = ".hanoi-run-bar:visible"


class CountingHandler(SimpleHTTPRequestHandler):
    def copyfile(self, source, outputfile):
        super().copyfile(source, outputfile)
        self.server.sent.append((self.path, source.tell()))

    def log_error(self, *_):
        self.server.sent.append((self.path, 0))

    def log_message(self, *_):
        pass


@contextmanager
def static_server(folder):
    """Yields its address, and a growing list of each file sent, with its size."""
    handler = partial(CountingHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.sent = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", server.sent
        finally:
            server.shutdown()


@contextmanager
def closed_chromium(browser_type):
    browser = browser_type.launch(executable_path=find_chromium(), args=NO_OTHER_HOST)
    try:
        yield browser
    finally:
        browser.close()


def live_address(site, name):
    return f"{site}live/notebooks/index.html?path={quote(name)}"


def wait_until_live(page):
    """Wait until the lesson has run to its end by itself."""
    page.locator(".hanoi-notice").first.wait_for()
    page.wait_for_function(
        f"!document.querySelector('.hanoi-run-bar:not([hidden])') && {IDLE}"
        f" && {PANEL}.content.widgets.every(({{model}}) => model.executionState !== 'running')"
    )
    wait_for_players(page)
