"""Prints C++ that compiles only while aura.hpp keeps its public API:  cpp.py VERSION PROGRAM...

Templates need arguments that only a person can choose, so the PROGRAMs use those. This fails if they leave one out.
"""

import json
import subprocess
import sys

version, programs = sys.argv[1], sys.argv[2:]
FUNCTIONS = ("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl")
# What a class could do, it must still be able to do.
TRAITS = ("default_constructible", "copy_constructible", "copy_assignable", "move_constructible", "move_assignable")


def clang(*arguments, source=None):
    command = ["clang++", "-std=c++17", "-Iinclude", "-Ibindings/cpp/include", "-fsyntax-only", *arguments]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def namespaces(path):
    """Each opening of namespace aura, as clang describes it."""
    dump = clang("-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=aura", "-x", "c++", path)
    if dump.returncode:
        sys.exit(dump.stderr)
    position, decoder, text = 0, json.JSONDecoder(), dump.stdout.rstrip()
    while position < len(text):
        node, position = decoder.raw_decode(text, text.index("{", position))
        if node["kind"] == "NamespaceDecl" and node["name"] == "aura":
            yield node


def children(node, *kinds):
    return [child for child in node.get("inner", []) if not kinds or child.get("kind") in kinds]


def public_members(record):
    access = "private" if record["tagUsed"] == "class" else "public"
    for member in children(record):
        if member["kind"] == "AccessSpecDecl":
            access = member["access"]
        elif access == "public" and not member.get("isImplicit") and not member.get("explicitlyDeleted"):
            yield member


def place(function):
    """What a template and its instantiations have in common."""
    return function["range"]["begin"].get("offset"), function["range"]["end"].get("offset")


def used_functions(node):
    if node.get("kind") in FUNCTIONS:
        if node.get("isUsed"):
            yield place(node)
    else:
        for child in children(node):
            yield from used_functions(child)


def calls(function, owner=None):
    """A wrapper for each number of arguments that the function can be called with."""
    parameters, signature = children(function, "ParmVarDecl"), function["type"]["qualType"]
    result, qualifiers = signature[: signature.index("(")].strip(), signature[signature.rindex(")") :]
    callee, inputs = f"aura::{function['name']}", []
    if function["kind"] == "CXXConstructorDecl":
        result = callee = owner
    elif function.get("storageClass") == "static":
        callee = f"{owner}::{function['name']}"
    elif owner:
        callee, inputs = f"self.{function['name']}", [f"{'const ' * ('const' in qualifiers)}{owner}& self"]
    for count in range(sum("init" not in parameter for parameter in parameters), len(parameters) + 1):
        declared = inputs + [f"Type<{p['type']['qualType']}> a{index}" for index, p in enumerate(parameters[:count])]
        passed = ", ".join(f"static_cast<decltype(a{index})&&>(a{index})" for index in range(count))
        yield f"static {result} f@({', '.join(declared)}) {{ return {callee}({passed}); }}"


def uses(node, owner, templates):
    """The members of a struct that use one declaration. `templates` collects the functions that this cannot use."""
    kind, scope = node["kind"], owner or "aura"
    name = f"{scope}::{node.get('name')}"
    if kind in FUNCTIONS and "parentDeclContextId" not in node:
        yield from calls(node, owner)
    elif kind == "FieldDecl":
        yield f"static const Type<{node['type']['qualType']}>& f@(const {owner}& self) {{ return self.{node['name']}; }}"
    elif kind == "VarDecl":
        yield f"static_assert(std::is_same_v<decltype({name}), {node['type']['qualType']}>);"
    elif kind == "TypeAliasDecl":
        yield f"static_assert(std::is_same_v<{name}, {node['type']['qualType']}>);"
    elif kind == "EnumDecl":
        for constant in children(node, "EnumConstantDecl"):
            yield f"static constexpr {name} c@ = {name}::{constant['name']};"
    elif kind == "FunctionTemplateDecl":
        templates.append((name, children(node, *FUNCTIONS)[0]))
    elif kind in ("ClassTemplateDecl", "ClassTemplateSpecializationDecl") and "parentDeclContextId" not in node:
        for member in public_members((children(node, "CXXRecordDecl") if kind == "ClassTemplateDecl" else [node])[0]):
            if member["kind"] in FUNCTIONS and not member.get("explicitlyDefaulted"):
                templates.append((f"{name}::{member['name']}", member))
    elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
        records.append(name)
        # It derives from the class, so that names mean what they do inside it.
        yield f"struct Use@ : {name} {{"
        for member in public_members(node):
            yield from ("  " + line for line in uses(member, name, templates))
        yield "};"


records, templates = [], []
lines = [line for space in namespaces("bindings/cpp/include/aura.hpp") for node in children(space)
         for line in uses(node, None, templates)]

used = {each for program in programs for space in namespaces(program) for each in used_functions(space)}
unused = [f"  {name}: {function['type']['qualType']}" for name, function in templates if place(function) not in used]
if unused:
    sys.exit(f"cpp.py: use these templates in tests/compat/{version}/program.cpp:\n" + "\n".join(unused))

claims = [f"static_assert(std::is_{trait}_v<{record}>);" for record in records for trait in TRAITS]
refusals = clang("-ferror-limit=0", "-include", "aura.hpp", "-x", "c++", "-", source="\n".join(claims)).stderr
lines += [claim for number, claim in enumerate(claims, 1) if f"<stdin>:{number}:" not in refusals]

print(f"// Uses the whole C++ API of release {version}, but for templates. Written by `make freeze`; never edit it.")
print("#include <aura.hpp>\n\nnamespace aura {\nstruct Frozen {\ntemplate <class T> using Type = T;")
for number, line in enumerate(lines):
    print(line.replace("@", str(number)))
print("};\n}  // namespace aura")
