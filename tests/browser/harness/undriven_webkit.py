"""WebKitGTK with no driver: a driver's session ends with the network process, and stores nothing on disk.

A script served with the app reports what is on screen, and fetches its orders from the test's server.
"""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

from harness.app import START_MS
from harness.webkit import environment, virtual_screen

REPORTER = """(async () => {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const tracks = document.querySelector(".tracks")?.textContent;
    const nameOf = (button) => button.getAttribute("aria-label") ?? button.textContent;
    const buttons = [...document.querySelectorAll("button:enabled")];
    const state = { ...document.documentElement.dataset, tracks, loaded: performance.timeOrigin };
    const report = encodeURIComponent(JSON.stringify({ ...state, buttons: buttons.map(nameOf) }));
    const asked = fetch(`orders?${report}/orders`, { signal: AbortSignal.timeout(5000) });
    const order = await asked.then((reply) => reply.text()).catch(() => "");
    if (order === "reload") location.reload();
    else if (order) buttons.find((button) => nameOf(button) === order).click();
    // A page that is leaving must not report again.
    if (/^reload/i.test(order)) return;
  }
})();"""


class UndrivenApp:
    def __init__(self, server):
        self.state, self.order, self.browser = {}, "", None
        (script,) = server.root.glob("assets/index-*.js")
        server.faults[script.name] = lambda handler: _answer(handler, REPORTER.encode() + script.read_bytes())
        server.faults["/orders"] = self._hear

    def _hear(self, handler):
        state = json.loads(unquote(handler.path.partition("?")[2].removesuffix("/orders")))
        is_due = self.order in (*state["buttons"], "reload") and state.get("engine") == "ready"
        order = self.order if is_due else ""
        self.state = {} if is_due else state
        if is_due:
            self.order = ""
        _answer(handler, order.encode())

    def until(self, **wanted):
        deadline = time.monotonic() + START_MS / 1000
        while self.order or not wanted.items() <= (state := self.state).items():
            assert time.monotonic() < deadline, f"WebKit never got to {wanted}: {self.order} {self.state}"
            time.sleep(0.05)
        return state

    def do(self, order):
        """Presses the button of this name, or reloads. Gives the state once Python has answered."""
        self.order = order
        return self.until(engine="ready", queue="idle")

    def end_network_process(self):
        """Only the one that this browser started."""
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                text = status.read_text()
                if "WebKitNetwork" in text and f"PPid:\t{self.browser.pid}\n" in text:
                    return os.kill(int(status.parent.name), signal.SIGKILL)
        raise AssertionError("The browser has no network process")


def _answer(handler, body):
    handler.send_response(200)
    handler.send_header("Content-Type", "text/javascript")
    handler.send_header("Cache-Control", "no-store")
    handler.send_header("Content-Length", str(len(body)))
    handler.end_headers()
    handler.wfile.write(body)


@contextmanager
def undriven_webkit(home, server):
    program = max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    app = UndrivenApp(server)
    with virtual_screen() as display:
        command, settings = [program, server.url], environment(home, display)
        with subprocess.Popen(command, env=settings, stderr=subprocess.DEVNULL) as app.browser:
            try:
                yield app
            finally:
                app.browser.terminate()
