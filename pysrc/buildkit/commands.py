"""The commands of build.py."""

import argparse
import sys
from collections.abc import Callable

from buildkit.steps import BuildError
from buildkit.toolchain import install_node_tools, install_python_tools, node_tool, python_tool


def lint() -> None:
    """Run every linter and type checker, even after one has failed."""
    install_python_tools()
    install_node_tools()
    checks: dict[str, Callable[[], None]] = {
        "ruff check": lambda: python_tool("ruff", "check", "--quiet"),
        "ruff format": lambda: python_tool("ruff", "format", "--check", "--quiet"),
        "Biome": lambda: node_tool("biome", "check", "--error-on-warnings"),
        "mypy": lambda: python_tool("mypy"),
        "tsc": lambda: node_tool("tsc"),
    }
    failed = []
    for name, check in checks.items():
        try:
            check()
        except BuildError:
            failed.append(name)
    if failed:
        raise BuildError(f"Failed: {', '.join(failed)}. `python3 build.py format` mends layout and imports.")


def format_code() -> None:
    """Lay out all code and apply the linters' safe fixes."""
    install_python_tools()
    install_node_tools()
    python_tool("ruff", "check", "--fix-only", "--quiet")
    python_tool("ruff", "format", "--quiet")
    node_tool("biome", "check", "--write")


def test(pytest_arguments: list[str]) -> None:
    """Run everything; or, given arguments for pytest, only the tests that they select."""
    install_python_tools()
    if not pytest_arguments:
        lint()
    python_tool("pytest", *pytest_arguments)


def main(arguments: list[str]) -> int:
    """Run one command and return the exit status."""
    parser = argparse.ArgumentParser(prog="build.py", description="With no command, write the site to dist/.")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("lint", help="run ruff, Biome, mypy and tsc")
    commands.add_parser("format", help="lay out the code and apply safe fixes")
    commands.add_parser("test", add_help=False, help="lint and run all tests; or pass arguments to pytest")
    options, rest = parser.parse_known_args(arguments)
    if rest and options.command != "test":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        match options.command:
            case "format":
                format_code()
            case "test":
                test(rest)
            case _:
                lint()
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
