"""Letting kernels call plain functions, which in Python stay as they are."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from types import ModuleType
from typing import Any, cast

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import overload, register_jitable

from wartui_engine.compiling.cache import Function


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # Sets a copy aside for callers.
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"  # LLVM emits no code for these.
        super()._finalize_final_module()


class _LinkOnly(Compiler):  # type: ignore[misc]
    """A pipeline that only lowers a function, and leaves the rest to the kernel that links it in.

    numba would optimise it and turn it into machine code, then do both again inside each caller.
    With the rules written as dozens of small functions, that is a third of a first launch's wait.
    """

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


# These functions allocate nothing, so numba's reference counting can be left out.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_LINKED = _OPTIONS | {"pipeline_class": _LinkOnly}
_INLINED = _LINKED | {"forceinline": True}


def inlined(function: Function) -> Function:
    """Let kernels call a function, at no cost for the call."""
    return cast(Function, register_jitable(**_INLINED)(function))


def called(function: Function) -> Function:
    """Like `inlined`, for a function large enough that copies of it would slow the compiler."""
    return cast(Function, register_jitable(**_LINKED)(function))


def hot(function: Function) -> Function:
    """Like `called`, for an inner loop: it is optimised by itself first, and comes out tighter."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def twin_of(plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Have kernels run the decorated function wherever they call `plain`."""

    def register(twin: Callable[..., Any]) -> None:
        overload(plain, jit_options=_INLINED, strict=False)(lambda *_: twin)

    return register


def functions_of(*modules: ModuleType) -> list[Callable[..., Any]]:
    """The functions that these modules define, leaving out those they import."""
    return [
        function
        for module in modules
        for _, function in getmembers(module, isfunction)
        if function.__module__ == module.__name__
    ]
