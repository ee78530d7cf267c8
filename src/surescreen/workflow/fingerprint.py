"""Fingerprints of code that change when its behaviour can, and not with comments or docstrings."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A job's key holds the registry entries that it uses, so the other entries may change.
REGISTRIES = frozenset({"surescreen.screening.catalog", "surescreen.averaging.catalog"})


def fingerprint(functions: Iterable[str]) -> str:
    """Hash the modules of these "module:function" names, and all of ours that they import."""
    modules = imported_modules(frozenset(name.partition(":")[0] for name in functions))
    digests = [_read(module)[0] for module in sorted(modules - REGISTRIES)]
    return hashlib.sha256("".join(digests).encode()).hexdigest()


@cache
def imported_modules(roots: frozenset[str]) -> frozenset[str]:
    """Follow import statements, those inside functions too, within this package."""
    found, pending = set(), set(roots)
    while pending:
        found.add(module := pending.pop())
        pending |= _read(module)[1] - found
    return frozenset(found)


def file_digest(path: Path) -> str:
    """Hash a file's bytes."""
    if not path.is_file():
        raise ValueError(f"there is no file {str(path)!r}")
    status = path.stat()
    return _digest(path.absolute(), status.st_mtime_ns, status.st_size)


def syntax_tree(path: Path) -> ast.Module:
    """Parse a file, and drop its docstrings."""
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise ValueError(f"{path.name}, line {error.lineno}: {error.msg}") from None
    for node in _statements(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    return tree


def imported_names(tree: ast.Module, package: str = "") -> set[str]:
    """The dotted names that may be modules which the code, a part of `package`, imports."""
    names: set[str] = set()
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parents = package.split(".")[: 1 - node.level or None] if node.level else []
            module = ".".join(filter(None, [*parents, node.module]))
            names |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    return {name.strip(".") for name in names} - {""}


@cache
def _digest(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _source(module: str) -> Path:
    return PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _read(module: str) -> tuple[str, frozenset[str]]:
    tree = syntax_tree(_source(module))
    names = imported_names(tree)
    ours = {name for name in names if name.startswith("surescreen.") and _source(name).is_file()}
    # Unlike ast.dump, the unparsed text is the same under each Python version.
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest(), frozenset(ours)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a tree but for its expressions, which are most of it and hold no statement."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
