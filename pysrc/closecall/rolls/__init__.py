"""One roll, from what goes into it to its result and its chance."""
