"""A kernel as another kernel calls it, which is only ever copied into its caller's code.

Numba would make each one ready for Python to call too. Over a deep tree of calls, that was over
half of the compiling. The one thing lost is that such a kernel cannot `print`.
"""

# Numba's classes have no annotations.
# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher


class InnerKernel(CPUDispatcher):
    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        options = options | {"no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_InnerCompiler)

    def add_overload(self, cres: Any) -> None:
        """Python gets no way in."""
        self.overloads[cres.signature.args] = cres


class _InnerCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        state = self.state
        state.flags.no_compile = True
        library = _LinkedLibrary
        if not state.flags.nrt:
            library = _InlinedLibrary if state.flags.forceinline else _SharedLibrary
        state.library = library(state.targetctx.codegen(), func.__qualname__)
        result = super().compile_extra(func)
        # Callers look a function up by its entry point, and any key will serve as one.
        state.targetctx.insert_user_function(result.fndesc, result.fndesc, [result.library])
        return result._replace(entry_point=result.fndesc)


class _LinkedLibrary(JITCodeLibrary):
    def _finalize_final_module(self) -> None:
        """It needs no machine code of its own."""
        self._finalized = True


class _InlinedLibrary(_LinkedLibrary):
    def _optimize_final_module(self) -> None:
        """It is optimised as a part of its caller."""


class _SharedLibrary(_InlinedLibrary):
    def add_ir_module(self, ir_module: Any) -> None:
        ir_module.functions[0].attributes.add("noinline")
        super().add_ir_module(ir_module)


class OuterCompiler(Compiler):
    """For a kernel that Python calls."""

    def compile_extra(self, func: Any) -> Any:
        self.state.library = _OuterLibrary(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(func)


class _OuterLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Once LLVM knows all of a shared kernel's callers, it passes only the arguments in use."""
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and b"noinline" in set(function.attributes):
                function.linkage = "internal"
        super()._optimize_final_module()
