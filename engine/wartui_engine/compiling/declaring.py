"""Declaring kernels, and the plain functions that they call, which in Python stay as they are."""

from collections.abc import Callable
from functools import cache
from inspect import getmembers, isfunction
from types import ModuleType
from typing import Any, TypeVar, cast

from wartui_engine.compiling.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# The functions that kernels call allocate nothing, so numba's reference counting can be left out.
# They all have the same options, or numba would compile each again for every kind of caller.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "forceinline": True}


def kernel(function: Function) -> Function:
    """Compile a function on first use. It releases the GIL, and its code is cached on disk."""
    import numba

    dispatcher = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    # Should numba stop looking here, the only loss is that each launch compiles afresh.
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def entry_point(*argument_types: Any) -> Callable[[Function], Function]:
    """A `kernel` that is compiled at once, for these numba types and no others."""

    def compile_now(function: Function) -> Function:
        dispatcher: Any = kernel(function)
        dispatcher.compile(argument_types)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compile_now


def inlined(function: Function) -> Function:
    """Let kernels call a function, at no cost for the call."""
    return _register(function, **_link_only(apart=False))


def called(function: Function) -> Function:
    """Like `inlined`, for a large function, or a tight loop that needs the registers to itself."""
    return _register(function, **_link_only(apart=True))


def twin_of(plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Have kernels run the decorated function wherever they call `plain`."""
    from numba.extending import overload

    def register(twin: Callable[..., Any]) -> None:
        options = _OPTIONS | _link_only(apart=False)
        overload(plain, jit_options=options, strict=False)(lambda *_: twin)

    return register


def functions_of(*modules: ModuleType) -> list[Callable[..., Any]]:
    """The functions that these modules define, leaving out those they import."""
    return [
        function
        for module in modules
        for _, function in getmembers(module, isfunction)
        if function.__module__ == module.__name__
    ]


def _register(function: Function, **options: Any) -> Function:
    from numba.extending import register_jitable

    return cast(Function, register_jitable(**_OPTIONS, **options)(function))


def _forbid_inlining(module: Any) -> None:
    for function in module.functions:
        if "alwaysinline" in function.attributes and not function.is_declaration:
            function.attributes.remove("alwaysinline")
            function.attributes.add("noinline")


@cache
def _link_only(apart: bool) -> dict[str, Any]:
    """Options that only lower a function, and leave the rest to the kernel that links it in.

    numba would optimise it and turn it into machine code, then do both again inside each caller.
    With the rules written as dozens of small functions, that is a third of a first launch's wait.
    The shortcut uses private parts of numba, and is not taken if they are missing.
    """
    try:
        from numba.core.codegen import JITCodeLibrary
        from numba.core.compiler import Compiler
    except ImportError:
        return {}
    private = ("_optimize_final_module", "_finalize_final_module", "_get_module_for_linking")
    if not all(hasattr(JITCodeLibrary, name) for name in private):
        return {}

    class LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
        def add_ir_module(self, module: Any) -> None:
            if apart:
                _forbid_inlining(module)
            super().add_ir_module(module)

        def _optimize_final_module(self) -> None:
            pass

        def _finalize_final_module(self) -> None:
            self._finalized = True
            self._get_module_for_linking()  # Sets a copy aside for callers.
            for function in self._final_module.functions:
                if not function.is_declaration:
                    function.linkage = "available_externally"  # LLVM emits no code for these.
            super()._finalize_final_module()

    class LinkOnlyCompiler(Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Any) -> Any:
            self.state.library = LinkOnlyLibrary(self.state.targetctx.codegen(), function.__name__)
            return super().compile_extra(function)

    return {"pipeline_class": LinkOnlyCompiler}
