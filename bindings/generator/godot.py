"""The tables of the Godot extension that mirror the headers: properties, constants and their help.

Each table says what it leaves out, so that what the headers gain reaches GDScript.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from generator.model import Api, Constant, Variable


@dataclass(frozen=True)
class Properties:
    struct: str
    left_out: str = ""  # The members that are arguments, or that are of no use on a map.
    prefix: str = ""
    is_read_only: bool = False


PROPERTIES = [
    Properties("vf_diagram_options"),
    Properties("vf_route_query", "from to from_region to_region caution team allows_zeros"),
    Properties("vf_route", "count points regions links clearance", is_read_only=True),
    Properties("vf_flood_options", "team allows_zeros"),
    Properties("vf_formation_options", "goal team allows_zeros", prefix="formation_"),
]
# Each class's enums and macros.
CONSTANTS = {
    "diagram": ["VF_NO_REGION", "VF_NO_TEAM", "VF_ALL_TEAMS", "VF_MAX_TEAMS"],
    "search": ["vf_route_kind", "vf_outcome"],
    "crowd": ["vf_formation_shape"],
}
LEFT_OUT = {
    *("VF_ROUTE_CELLS", "VF_ROUTE_ZONED", "VF_ROUTE_LEG", "VF_ROUTE_SAFEST"),
    "VF_OUTCOME_SEARCHING",
}
AS_IN_INT32_ARRAYS = {"VF_NO_REGION"}
# For what has no comment of its own.
HELP = {
    "warp.seed": "Picks the bends.",
    "kind": "Which route to find.",
    "outcome": "How the last search ended.",
    "length": "Of the last route, in world units.",
    "VF_OUTCOME_FOUND": "The route leads from the start to the goal.",
    "VF_OUTCOME_GOAL_OUTSIDE": "As VF_OUTCOME_START_OUTSIDE, of the goal.",
    "VF_OUTCOME_GOAL_BLOCKED": "As VF_OUTCOME_START_BLOCKED, of the goal.",
}
TYPES = {
    "bool": "GD_BOOL",
    "uint32_t": "GD_INT",
    "float": "GD_FLOAT",
    "double": "GD_DOUBLE",
    "vf_point": "GD_POINT",
    "vf_rect": "GD_RECT",
}


def write(api: Api) -> dict[str, str]:
    lines = [
        "// By bindings/generate, from the public headers.",
        "// clang-format off",
        "#ifndef GD_GENERATED_H",
        "#define GD_GENERATED_H",
    ]
    for table in PROPERTIES:
        head = f"GD_{table.struct.removeprefix('vf_').upper()}(offset)"
        lines += macro(head, property_rows(api, table))
    for owner, names in CONSTANTS.items():
        lines += macro(f"GD_{owner.upper()}_CONSTANTS", constant_rows(api, names))
    return {"godot/src/classes/generated.h": "\n".join([*lines, "", "#endif", ""])}


def macro(head: str, rows: Iterable[str]) -> list[str]:
    return ["", f"#define {head} \\", ", \\\n".join(f"    {{{row}}}" for row in rows)]


def pascal(name: str) -> str:
    return name.removeprefix("vf_").title().replace("_", "")


def help_of(doc: str) -> str:
    """A comment as a C string, with its code and names in the editor's markup."""
    text = re.sub(r"`(.*?)`", r"[code]\1[/code]", escape(doc, quote=False))
    text = re.sub(r"\bVF_(\w+)", r"[constant \1]", text)
    return json.dumps(re.sub(r"\bvf_[a-z]+_(\w+)", r"[method \1]", text))


def flatten(api: Api, struct: str, path: str = "") -> Iterator[tuple[str, Variable]]:
    """Yields each member with its path, and those of a nested struct in its place."""
    for member in api.structs[struct].members:
        if member.type.name in api.structs.keys() - TYPES and not member.type.pointers:
            yield from flatten(api, member.type.name, f"{path}{member.name}.")
        else:
            yield path + member.name, member


def type_of(api: Api, member: Variable) -> str:
    name = member.type.name
    if name in api.enums:
        owner = next(owner for owner, names in CONSTANTS.items() if name in names)
        return f'GD_ENUM("Vf{pascal(owner)}.{pascal(name)}")'
    return "GD_BITS" if member.name == "seed" else TYPES[name + "*" * member.type.pointers]


def property_rows(api: Api, table: Properties) -> Iterator[str]:
    for path, member in flatten(api, table.struct):
        if path not in table.left_out.split():
            name = json.dumps(table.prefix + path.replace(".", "_"))
            offset = f"(offset) + offsetof({table.struct}, {path})"
            text = help_of(member.doc or HELP[path])
            yield ", ".join(
                [name, type_of(api, member), offset, text, json.dumps(table.is_read_only)]
            )


def constant_row(constant: Constant, enum: str) -> str:
    name = json.dumps(constant.name.removeprefix("VF_"))
    value = f"(int32_t){constant.name}" if constant.name in AS_IN_INT32_ARRAYS else constant.name
    return ", ".join([json.dumps(enum), name, value, help_of(constant.doc or HELP[constant.name])])


def constant_rows(api: Api, names: list[str]) -> Iterator[str]:
    for name in names:
        if name in api.constants:
            yield constant_row(api.constants[name], "")
        else:
            members = (each for each in api.enums[name].members if each.name not in LEFT_OUT)
            yield from (constant_row(member, pascal(name)) for member in members)
