"""Serves the built site, or writes it out for a static host. Standard library only: build.py runs it too."""

import shutil
import webbrowser
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import socket
from typing import Any

__all__: list[str] = []

HASHED_FOLDERS = ("/assets/", "/python/")


class SiteHandler(SimpleHTTPRequestHandler):
    """Static files with the media types and caching that the app expects, whatever the system's settings."""

    extensions_map = {  # noqa: RUF012 - the base class declares it so
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        lasting = code == HTTPStatus.OK and any(folder in self.path for folder in HASHED_FOLDERS)
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")

    def send_head(self) -> Any:
        # An installed file's date says nothing about which version the browser holds.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # The browser went away in the middle of a download.

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: a line for every file would bury the address."""


def bundled_site() -> Path:
    """The site inside the installed package. Raises FileNotFoundError in a source checkout."""
    site = Path(__file__).with_name("site")
    if not (site / "index.html").is_file():
        raise FileNotFoundError(
            "This copy of closecall holds no site. In a checkout, run: python3 build.py serve"
        )
    return site


def serve(site: Path, host: str, port: int, *, open_browser: bool = False) -> None:
    """Serve `site` until interrupted; port 0 takes any free one. Raises OSError if it cannot listen."""

    def handler(request: socket, client: Any, server: ThreadingHTTPServer) -> SiteHandler:
        return SiteHandler(request, client, server, directory=str(site))

    try:
        server = ThreadingHTTPServer((host, port), handler)
    except (OSError, OverflowError) as error:
        raise OSError(f"Cannot serve on {host}:{port} ({error}). Try another --port or --host.") from error
    with server:
        address = f"http://{'localhost' if host == '0.0.0.0' else host}:{server.server_port}/"
        print(f"Close Call is at {address} (Ctrl+C stops the server)", flush=True)
        if open_browser:
            webbrowser.open(address)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            print()


def write_site(site: Path, target: Path) -> None:
    """Copy `site` into a folder, over an earlier copy if there is one. Nothing is ever deleted.

    Raises FileExistsError rather than overwrite somebody else's files.
    """
    marker = target / "manifest.webmanifest"
    is_ours = marker.is_file() and b'"Close Call"' in marker.read_bytes()
    if not is_ours and any((target / entry.name).exists() for entry in site.iterdir()):
        raise FileExistsError(
            f"{target} holds files that the site would overwrite. Name a new or empty folder."
        )
    shutil.copytree(site, target, dirs_exist_ok=True)
