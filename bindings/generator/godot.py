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
    Properties("vf_route_query", "from to from_region to_region caution allows_zeros"),
    Properties("vf_route", "count points regions links clearance", is_read_only=True),
    Properties("vf_flood_options", "allows_zeros"),
    Properties("vf_formation_options", "goal allows_zeros", prefix="formation_"),
]
# Each class's enums and macros.
CONSTANTS = {
    "diagram": ["VF_NO_REGION", "VF_NO_TEAM", "VF_ALL_TEAMS", "VF_MAX_TEAMS"],
    "map": ["VF_NO_LINK"],
    "search": ["vf_route_kind", "vf_outcome"],
    "crowd": ["vf_formation_shape"],
}
LEFT_OUT = {
    *("VF_ROUTE_CELLS", "VF_ROUTE_ZONED", "VF_ROUTE_LEG", "VF_ROUTE_SAFEST"),
    "VF_OUTCOME_SEARCHING",
}
AS_IN_INT32_ARRAYS = {"VF_NO_REGION", "VF_NO_LINK"}
# For what has no comment, or one that speaks of what only C has.
HELP = {
    "warp.seed": "Picks the bends.",
    "kind": "Which route to find.",
    "clearance": "How far the route stays from every wall. A gap of exactly twice this is open.",
    "snap": "Moves an end that is blocked or off the map to the nearest point that fits.",
    "approach": "Where there is no route, asks for one to the nearest point that can be reached. "
    "That can take a search of all the ground that can be reached.",
    "outcome": "How the last search ended.",
    "length": "Of the last route, in world units.",
    "cost": "Of the last route's ground and links.",
    "VF_ALL_TEAMS": "A set of teams has the bit `1 << team` for each. This one has them all.",
    "VF_NO_LINK": "The answer where there is no link to name.",
    "VF_ROUTE_SHORTEST": "A taut line at any angle, though not always the shortest of all. On a "
    "map with costs or links it costs about as little as a flood's walk.",
    "VF_OUTCOME_FOUND": "The route leads from the start to the goal.",
    "VF_OUTCOME_START_OUTSIDE": "The start is off the map, or not finite.",
    "VF_OUTCOME_GOAL_OUTSIDE": "The goal is off the map, or not finite.",
    "VF_OUTCOME_START_BLOCKED": "The start is in a wall, or nearer to one than the clearance.",
    "VF_OUTCOME_GOAL_BLOCKED": "The goal is in a wall, or nearer to one than the clearance.",
    "VF_OUTCOME_BAD_QUERY": "A property is out of range, and an error names it.",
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
    if not doc or re.search(r"\b(roadmap|network|chain)", doc):
        raise ValueError(f"GDScript needs an entry in HELP in place of the comment {doc!r}")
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
            text = help_of(HELP.get(path) or member.doc)
            yield ", ".join(
                [name, type_of(api, member), offset, text, json.dumps(table.is_read_only)]
            )


def constant_row(constant: Constant, enum: str) -> str:
    name = json.dumps(constant.name.removeprefix("VF_"))
    value = f"(int32_t){constant.name}" if constant.name in AS_IN_INT32_ARRAYS else constant.name
    text = help_of(HELP.get(constant.name) or constant.doc)
    return ", ".join([json.dumps(enum), name, value, text])


def constant_rows(api: Api, names: list[str]) -> Iterator[str]:
    for name in names:
        if name in api.constants:
            yield constant_row(api.constants[name], "")
        else:
            members = (each for each in api.enums[name].members if each.name not in LEFT_OUT)
            yield from (constant_row(member, pascal(name)) for member in members)
