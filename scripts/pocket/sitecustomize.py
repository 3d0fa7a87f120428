"""Python runs this as it starts in the pocket app. It imports from the bytecode that compile.py has packed.

Python's own importers spend a third of the time on finding modules, and read each one in a zip file twice.
"""

import gc
import marshal
import sys
from importlib import machinery

gc.disable()  # worker.js enables it when the start is over

FOLDER = "/app"
MODULES, DATA = marshal.loads(__loader__.get_data("packed"))


class Packed(machinery.SourcelessFileLoader):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name not in MODULES:
            return None
        file = f"{FOLDER}/{MODULES[name][0]}"
        spec = machinery.ModuleSpec(name, cls(name, file), origin=file)
        spec.has_location = True
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [file.removesuffix("/__init__.py")]
        return spec

    def get_code(self, name):
        return marshal.loads(MODULES[name][1])


def write_data():
    from pathlib import Path  # it is packed too

    while DATA:
        name, content = DATA.popitem()
        Path(FOLDER, name).parent.mkdir(parents=True, exist_ok=True)
        Path(FOLDER, name).write_bytes(content)


sys.meta_path.insert(0, Packed)
write_data()
