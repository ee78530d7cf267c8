"""Fingerprints of users' functions, with the code of theirs that each can reach."""

import ast
import hashlib
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

from surescreen.arrays import listing
from surescreen.screening.catalog import METHODS
from surescreen.study.own import NEEDS_EVENT
from surescreen.workflow.fingerprint import PACKAGE, fingerprint, imported_names, syntax_tree

_LIBRARY = ("screening", "averaging", "prediction", "estimators")


@cache
def own_fingerprint(function: str) -> str:
    """Hash a function's file, but for its other functions, and the local files that it imports."""
    source, _, name = function.rpartition(":")
    path = _locate(source)
    tree = syntax_tree(path)
    if name not in {_bound(node) for node in ast.walk(tree)}:
        raise ValueError(f"function: {source} has no function {name!r}")
    _drop_unreachable(tree, name)
    root = path.parent if source.endswith(".py") else path.parents[_depth(source, path)]
    if path.is_relative_to(PACKAGE):
        return fingerprint([function])
    # In an installed package, only its own modules count as the user's code.
    within = root if source.endswith(".py") else root / source.partition(".")[0]
    trees, pending, uses_library = {path: tree}, [(root, path)], False
    while pending:
        home, file = pending.pop()
        package = ".".join(file.parent.relative_to(home).parts)
        for module in sorted(imported_names(trees[file], package) | {package} - {""}):
            uses_library |= module.partition(".")[0] == "surescreen"
            # A job can import from its working directory too.
            for base, limit in ((root, within), (Path.cwd(), Path.cwd())):
                for other in _files_of(module, base):
                    if other.is_relative_to(limit) and other not in trees:
                        trees[other] = syntax_tree(other)
                        pending.append((base, other))
    texts = [ast.unparse(each) for each in trees.values()]
    return hashlib.sha256(repr([*texts, uses_library and _library()]).encode()).hexdigest()


def check_call(function: str, options: Collection[str], censored: bool = False) -> None:
    """Refuse a call that the function's signature rules out, without importing it."""
    if (parameters := _parameters(function)) is None:
        return
    if unknown := [option for option in options if option not in parameters]:
        raise ValueError(f"options: {function} has no parameter {listing(unknown)}")
    if censored and "event" not in parameters:
        raise ValueError(NEEDS_EVENT)


@cache
def _parameters(function: str) -> set[str] | None:
    source, _, name = function.rpartition(":")
    for node in reversed(syntax_tree(_locate(source)).body):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            plain = not (node.decorator_list or node.args.kwarg)
            return (
                {each.arg for each in (*node.args.args, *node.args.kwonlyargs)} if plain else None
            )
    return None


def _files_of(module: str, base: Path) -> list[Path]:
    """The files under `base` that importing a module would run, its packages' first."""
    stems = list(accumulate(module.split("."), Path.joinpath, initial=base))[1:]
    files = [*(stem / "__init__.py" for stem in stems), stems[-1].with_suffix(".py")]
    return [file for file in files if file.is_file()]


def _locate(source: str) -> Path:
    if source.endswith(".py"):
        if not Path(source).is_file():
            raise ValueError(f"function: there is no file {source!r}")
        return Path(source).resolve()
    try:
        specification = find_spec(source)
    except ImportError:
        specification = None
    if not (specification and (specification.origin or "").endswith(".py")):
        raise ValueError(f"function: no Python module {source!r} is installed; a file ends in .py")
    return Path(specification.origin or "").resolve()


def _depth(module: str, path: Path) -> int:
    return module.count(".") + (path.name == "__init__.py")


def _bound(node: ast.AST) -> str | None:
    if isinstance(node, ast.alias):
        return node.asname or node.name
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else None


def _drop_unreachable(tree: ast.Module, name: str) -> None:
    """A decorator may register its function anywhere, so decorated ones stay."""
    spare = [s for s in tree.body if isinstance(s, ast.FunctionDef) and not s.decorator_list]
    pending, names = [s for s in tree.body if s not in spare], {name}
    while True:
        names |= {n.id for s in pending for n in ast.walk(s) if isinstance(n, ast.Name)}
        if not (pending := [s for s in spare if s.name in names]):
            break
        spare = [s for s in spare if s not in pending]
    if not names & {"globals", "eval", "getattr"}:
        tree.body = [statement for statement in tree.body if statement not in spare]


def _library() -> str:
    files = (path for folder in _LIBRARY for path in (PACKAGE / folder).glob("[!_]*.py"))
    return repr(METHODS) + fingerprint(f"surescreen.{f.parent.name}.{f.stem}" for f in files)
