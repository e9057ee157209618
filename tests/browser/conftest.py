"""Fixtures for browser tests. docs/development.md describes them."""

import pytest

from harness import Stage, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def stage(browser):
    """Fails the test on any page error, policy violation or request to another origin."""
    stage = Stage(browser)
    yield stage
    stage.close()
    assert stage.problems == []


@pytest.fixture
def server(stage):
    return stage.server


@pytest.fixture
def app(stage):
    """The app in a fresh profile, with Python ready."""
    return stage.profile().open()
