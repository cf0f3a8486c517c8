"""A mypy plugin that leaves the indexing of arrays unchecked, and all else of numpy checked.

numpy 2.6 describes `array[key]` by dozens of overloads, and mypy tries each for every level of
nesting: `a[b[a[b]]]` alone takes it 40 seconds. Delete this when mypy ends in minutes without it.
"""

from collections.abc import Callable

from mypy.plugin import MethodSigContext, Plugin
from mypy.types import AnyType, CallableType, TypeOfAny


def _any_key(context: MethodSigContext) -> CallableType:
    anything = AnyType(TypeOfAny.special_form)
    signature = context.default_signature
    return signature.copy_modified(arg_types=[anything], ret_type=anything, variables=[])


class _Indexing(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], CallableType] | None:
        return _any_key if fullname == "numpy.ndarray.__getitem__" else None


def plugin(version: str) -> type[Plugin]:
    return _Indexing
