"""Writes the low layer's C source from the public headers:  declare.py INCLUDE_FOLDER OUTPUT

cffi takes declarations with no preprocessor. The source that it writes includes the real headers,
so the compiler checks every call and supplies every layout and constant.
"""

import re
import sys
from pathlib import Path

import cffi


def declarations(folder: Path, header: str, seen: set[str]) -> str:
    """Those of a header, after those of the headers that it includes."""
    if header in seen:
        return ""
    seen.add(header)
    text = (folder / header).read_text(encoding="utf-8")
    included = re.findall(r"^#include <(voroflood/.+)>", text, re.MULTILINE)
    integers = re.findall(r"^#define (VF_\w+) (?:\d+[ul]*|UINT\d+_MAX)$", text, re.MULTILINE)
    text = re.sub(r"^#ifdef __cplusplus$.*?^#endif$", "", text, flags=re.MULTILINE | re.DOTALL)
    text = re.sub(r"^#(.*\\\n)*.*|\bVF_API\b", "", text, flags=re.MULTILINE)
    text = re.sub(r"\[VF_\w+\]", "[...]", text)
    earlier = "".join(declarations(folder, name, seen) for name in included)
    return earlier + "".join(f"#define {name} ...\n" for name in integers) + text


if __name__ == "__main__":
    ffi = cffi.FFI()
    ffi.cdef(declarations(Path(sys.argv[1]), "voroflood/voroflood.h", set()))
    ffi.cdef("""
        typedef struct buffer { char *bytes; size_t capacity, size; } buffer;
        bool append_to_buffer(void *user, const void *bytes, size_t size);
    """)
    ffi.set_source("voroflood._c", '#include <voroflood/voroflood.h>\n#include "writer.h"')
    ffi.emit_c_code(sys.argv[2])
