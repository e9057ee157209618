"""Scripts that run inside Pyodide, whose bytecode and modules are not those of the building Python."""
