"""Arrays of labels, such as statuses, that NumPy can save and load."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SAVING = (np.save, np.savez, np.savez_compressed)


class Labels(np.ndarray[Any, np.dtype[np.object_]]):
    """An array of objects, each a string or None, that NumPy saves as plain text.

    NumPy would pickle an array of objects, and `numpy.load` would then refuse the file. An array of
    text cannot stand in from the start, since it has no None. In a file, None is an empty string.
    """

    def __array_function__(
        self,
        function: Callable[..., Any],
        types: Iterable[type],
        arguments: Iterable[Any],
        keywords: Mapping[str, Any],
    ) -> object:
        """Give text to the functions that save, and keep joined labels as labels."""
        if function in _SAVING:
            named = {name: _as_text(value) for name, value in keywords.items()}
            return function(*map(_as_text, arguments), **named)
        result = super().__array_function__(function, types, arguments, keywords)
        is_joined = function is np.concatenate and set(types) == {Labels}
        return labels(result) if is_joined and result.dtype == object else result

    def __array_wrap__(  # type: ignore[override]
        self, array: NDArray[Any], context: object = None, return_scalar: bool = False
    ) -> object:
        """Let ``statuses == "unique"`` and the like give ordinary arrays."""
        return array[()] if array.ndim == 0 else np.asarray(array)

    def __repr__(self) -> str:
        """Print as any array does."""
        return repr(np.asarray(self))


def labels(names: Iterable[str | None], length: int | None = None) -> Labels:
    """Return the names as labels. Given a ``length``, a single name stands for them all."""
    array = np.asarray(names, object)
    return (array if length is None else np.broadcast_to(array, length)).view(Labels)


def _as_text(value: object) -> object:
    if not isinstance(value, Labels):
        return value
    array = np.asarray(value)
    if array.dtype != object:
        return array
    return np.where(array == None, "", array).astype(str)  # noqa: E711
