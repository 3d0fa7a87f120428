"""The pocket app's storage over a dict, which stands in for the page's IndexedDB."""

import json
from bisect import bisect_left, bisect_right

from kortbord.pocket.page import Page
from kortbord.pocket.storage import RowStorage


class Rows:
    """Does what `web/pocket/database.js` does. Those with the same dict are tabs on one device."""

    def __init__(self, rows=None):
        self.rows = {} if rows is None else rows
        self.is_full = False

    async def answer(self, name, arguments):
        return json.dumps(getattr(self, name)(*json.loads(arguments)))

    def storage(self):
        return RowStorage(Page(self.answer))

    def read(self, ranges, most):
        found, keys = {}, sorted(self.rows) if any(first != last for first, last in ranges) else []
        for first, last in ranges:
            wanted = [first] if first == last else keys[bisect_left(keys, first) : bisect_right(keys, last)]
            found |= {key: self.rows[key] for key in wanted[:most] if key in self.rows}
        return found

    def write(self, _code, changes, expected):
        if self.is_full:
            raise OSError("QuotaExceededError")
        if any(self.rows.get(key) != row for key, row in expected.items()):
            return False
        self.rows |= changes
        for key in [key for key, row in changes.items() if row is None]:
            del self.rows[key]
        return True
