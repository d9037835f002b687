"""The glue that lets a kernel hold LLVM vectors, and call functions that emit LLVM."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

I1, I8, I16, I32, I64 = map(ir.IntType, (1, 8, 16, 32, 64))

Emitter = Callable[..., Any]
"""Takes an IR builder and then IR values: arrays as pointers, and all integers as 64 bits."""


class Vector(types.Type):  # type: ignore[misc]
    """A numba type whose values are LLVM vectors."""

    def __init__(self, element: ir.Type, count: int) -> None:
        self.llvm = ir.VectorType(element, count)
        super().__init__(f"vector({element}, {count})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def operation(returns: types.Type) -> Callable[[Emitter], Callable[..., Any]]:
    """Turn an emitter into a function for kernels, which take it without the builder."""

    def decorate(emit: Emitter) -> Callable[..., Any]:
        define(emit, returns, emit, types.VarArg(types.Any))
        return emit

    return decorate


def define(function: Any, returns: types.Type, emit: Emitter, *takes: Any) -> None:
    """Give a meaning in kernels to a function or operator, for arguments of these types."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[types.Type, ...], _keywords: object) -> Any:
            fits = isinstance(takes[0], types.VarArg) or (
                len(takes) == len(arguments)
                and all(
                    kind == wanted or (isinstance(wanted, type) and isinstance(kind, wanted))
                    for kind, wanted in zip(arguments, takes, strict=False)
                )
            )
            return signature(returns, *arguments) if fits else None

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, *takes)  # type: ignore[untyped-decorator]
    def lower(context: Any, builder: Any, typed: Any, values: list[Any]) -> Any:
        def plain(value: Any, kind: types.Type) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Integer):
                return context.cast(builder, value, kind, types.int64)
            return value

        result = emit(builder, *map(plain, values, typed.args))
        return context.get_dummy_value() if returns is types.none else result


class _Bits(types.SimpleIteratorType):  # type: ignore[misc]
    """An iterator over the set bits of a word. Its value points to those still to come."""

    def __init__(self) -> None:
        super().__init__("bits", types.int64)


@register_model(_Bits)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, bits: _Bits) -> None:
        super().__init__(manager, bits, I64.as_pointer())


def _next_bit(_context: Any, builder: Any, _typed: Any, values: list[Any], result: Any) -> None:
    left = builder.load(values[0])
    builder.store(builder.and_(left, builder.sub(left, I64(1))), values[0])
    result.set_valid(builder.icmp_unsigned("!=", left, I64(0)))
    # The mask tells LLVM that this is never a negative index.
    result.yield_(builder.and_(builder.cttz(left, I1(0)), I64(63)))


def iterate_over_bits(function: Callable[[int], Any]) -> None:
    """Have kernels take `for bit in function(word)` as a loop over the word's set bits."""
    define(function, _Bits(), cgutils.alloca_once_value, types.Integer)
    lower_builtin("iternext", _Bits)(iternext_impl(RefType.UNTRACKED)(_next_bit))


def has_feature(name: str) -> bool:
    """Whether numba is compiling for a processor with this feature."""
    _triple, _processor, features = cpu_target.target_context.codegen().magic_tuple()
    return f"+{name}" in features.split(",")


def call(builder: Any, intrinsic: str, *arguments: Any) -> Any:
    """Call an LLVM intrinsic that returns the same type of vector as its first argument."""
    vector = arguments[0].type
    kind = ir.FunctionType(vector, [argument.type for argument in arguments])
    suffix = "" if intrinsic.startswith("x86.") else f".v{vector.count}{vector.element}"
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{intrinsic}{suffix}")
    return builder.call(function, arguments)


def broadcast(builder: Any, number: Any, vector: Vector) -> Any:
    """A vector with the same number in every place."""
    element = builder.trunc(number, vector.llvm.element)
    first = builder.insert_element(vector.llvm(None), element, I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(I32, vector.llvm.count)(None))


def to_bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), I64)


def to_flags(builder: Any, bits: Any, count: int) -> Any:
    return builder.bitcast(builder.trunc(bits, ir.IntType(count)), ir.VectorType(I1, count))
