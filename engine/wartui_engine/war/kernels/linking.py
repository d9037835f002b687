"""A numba pipeline for functions that are only ever linked into a kernel.

numba optimises every function and turns it into machine code, then does both again inside each
caller. With the rules written as dozens of small functions, that is a third of the wait on a first
launch. Here a function is only lowered, and the kernel that links it in does the rest once.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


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


class LinkOnly(Compiler):  # type: ignore[misc]
    """Pass this as `pipeline_class`."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)
