"""A server's processes, seen from outside."""

from contextlib import contextmanager, suppress

import psutil


def workers(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def family(server):
    return [psutil.Process(server.process.pid), *workers(server)]


def megabytes(processes):
    """Resident memory. Pages that they share count once for each."""
    return sum(process.memory_info().rss for process in processes if process.is_running()) / 1e6


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def frozen(processes):
    """They keep their connections open, and answer nothing."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()
