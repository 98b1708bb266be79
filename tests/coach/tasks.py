def finish(task):
    """Runs a pausable task to its end and returns its result."""
    while True:
        try:
            next(task)
        except StopIteration as stop:
            return stop.value
