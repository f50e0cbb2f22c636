"""The public headers as plain data, read from clang's syntax tree. All names are as in C."""

import json
import re
import subprocess
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Node = dict[str, Any]


@dataclass(frozen=True)
class Type:
    """A type as the header spells it. That of a callback has its result's name and pointers."""

    name: str
    is_const: bool = False  # Of what the last pointer leads to.
    pointers: int = 0
    length: int | None = None  # Of an array.
    parameters: tuple["Type", ...] | None = None  # Of a callback.


@dataclass(frozen=True)
class Variable:
    """A struct's member, or a function's parameter."""

    name: str
    type: Type
    doc: str


@dataclass(frozen=True)
class Constant:
    """A macro, or a member of an enum. A string's type is a pointer to char."""

    name: str
    type: Type
    value: int | float | str
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    members: list[Constant]
    doc: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: list[Variable]
    doc: str


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    doc: str


@dataclass
class Api:
    """Everything by name, in the order of its declaration."""

    constants: dict[str, Constant] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)  # The opaque structs.
    callbacks: dict[str, Type] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def read(include: Path) -> Api:
    """Parses every header in the folder's voroflood/."""
    headers = sorted(include.glob("voroflood/*.h"))
    macro_docs = dict(macro for header in headers for macro in _macros(header.read_text()))
    # The tree has no macros, so each becomes a variable, whose type and value clang works out.
    source = [f"#include <voroflood/{header.name}>" for header in headers]
    source += [f"__auto_type vf_macro_{name} = {name};" for name in macro_docs]

    api = Api()
    for node in _parse("\n".join(source), include):
        name, doc = node.get("name", ""), _doc(node)
        if not name.startswith("vf_"):
            continue
        match node["kind"]:
            case "VarDecl":
                macro = name.removeprefix("vf_macro_")
                api.constants[macro] = Constant(macro, _type(node), _value(node), macro_docs[macro])
            case "EnumDecl":
                api.enums[name] = Enum(name, list(_enumerators(node)), doc)
            case "RecordDecl" if node.get("completeDefinition"):
                api.structs[name] = Struct(name, _variables(node, "FieldDecl"), doc)
            case "RecordDecl":
                api.handles.append(name)
            case "TypedefDecl" if "(" in node["type"]["qualType"]:
                api.callbacks[name] = _type(node)
            case "FunctionDecl":
                result = _parse_type(node["type"]["qualType"].partition("(")[0])
                api.functions[name] = Function(name, result, _variables(node, "ParmVarDecl"), doc)
    return api


def _parse(source: str, include: Path) -> list[Node]:
    command = ["clang", "-x", "c", "-std=c17", f"-I{include}", "-DCL_TARGET_OPENCL_VERSION=120"]
    command += ["-fsyntax-only", "-Xclang", "-ast-dump=json", "-"]
    tree = subprocess.run(command, input=source.encode(), stdout=subprocess.PIPE, check=True).stdout
    return list(json.loads(tree)["inner"])


def _macros(header: str) -> Iterator[tuple[str, str]]:
    """Yields each constant's name and comment. Those on adjacent lines share a comment."""
    for comment, lines in re.findall(r"^((?:///.*\n)*)((?:#define .*\n)+)", header, re.MULTILINE):
        for name in re.findall(r"#define (VF_(?!API\b)\w+) ", lines):
            yield name, " ".join(comment.replace("///", "").split())


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.get("inner", []):
        yield from _walk(child)


def _doc(node: Node) -> str:
    parts = (part for comment in _children(node, "FullComment") for part in _walk(comment))
    return " ".join("".join(part.get("text", "") for part in parts).split())


def _variables(node: Node, kind: str) -> list[Variable]:
    return [Variable(child["name"], _type(child), _doc(child)) for child in _children(node, kind)]


def _enumerators(node: Node) -> Iterator[Constant]:
    value = -1
    for child in _children(node, "EnumConstantDecl"):
        given = [part["value"] for part in _walk(child) if part.get("kind") == "ConstantExpr"]
        value = int(given[0]) if given else value + 1
        yield Constant(child["name"], Type(node["name"]), value, _doc(child))


def _value(variable: Node) -> int | float | str:
    node = variable["inner"][0]
    while node["kind"] in ("ParenExpr", "ImplicitCastExpr"):
        node = node["inner"][0]
    match node["kind"]:
        case "IntegerLiteral":
            return int(node["value"])
        case "FloatingLiteral":  # Clang prints only the digits that a float needs.
            return float(
                array("f" if _type(node).name == "float" else "d", [float(node["value"])])[0]
            )
        case "StringLiteral":
            return str(json.loads(node["value"]))
    raise ValueError(f"{variable['name'].removeprefix('vf_macro_')} is not a plain literal")


def _type(node: Node) -> Type:
    return _parse_type(node["type"]["qualType"])


def _parse_type(spelling: str) -> Type:
    pattern = r"(const )?([\w ]+?) ?((?:\*(?:const ?)?)*)(?:\[(\d+)\])?(?:\(\*\))?(?:\((.*)\))?"
    parts = re.fullmatch(pattern, spelling.strip())
    if not parts:
        raise ValueError(f"the model has no form for the type {spelling}")
    const, name, stars, length, parameters = parts.groups()
    return Type(
        name="bool" if name == "_Bool" else name,
        is_const=bool(const),
        pointers=stars.count("*"),
        length=int(length) if length else None,
        parameters=tuple(map(_parse_type, parameters.split(","))) if parameters else None,
    )
