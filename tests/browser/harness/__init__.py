"""Drives the built site in a browser, for tests, benchmarks and screenshot scripts."""

from harness.app import PHONE, PORTRAIT, TABLET, App, starting
from harness.server import Server
from harness.stage import Stage, chromium, open_app

__all__ = ["PHONE", "PORTRAIT", "TABLET", "App", "Server", "Stage", "chromium", "open_app", "starting"]
