"""Prints Rust that compiles only while the crate keeps its public API:  rust.py RUSTDOC_JSON

Each function is called from a wrapper with its signature. Each field, variant, constant and trait is used.
"""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as source:
    crate = json.load(source)

# Traits that stable Rust cannot name, or that no program can depend on.
IGNORED_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "Drop"}

public_paths = {}


def item(number):
    return crate["index"][str(number)]


def unpack(tagged):
    """Splits one of rustdoc's enum values into its tag and its contents."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def find_public_paths(module, prefix):
    for member in map(item, module["inner"]["module"]["items"]):
        kind, inner = unpack(member["inner"])
        if kind == "module":
            find_public_paths(member, f"{prefix}::{member['name']}")
        elif kind == "use" and inner["is_glob"]:
            find_public_paths(item(inner["id"]), prefix)
        elif kind == "use" and "module" in item(inner["id"])["inner"]:
            find_public_paths(item(inner["id"]), f"{prefix}::{inner['name']}")
        elif kind == "use":
            public_paths[inner["id"]] = f"{prefix}::{inner['name']}"
        else:
            public_paths[member["id"]] = f"{prefix}::{member['name']}"


def path_of(path):
    if path["id"] in public_paths:
        return public_paths[path["id"]]
    parts = crate["paths"][str(path["id"])]["path"]
    if parts[0] not in ("core", "alloc", "std"):
        sys.exit(f"rust.py: the API mentions {'::'.join(parts)}, which a program cannot name")
    # The standard library defines its items in private modules, and exports them one level down.
    return f"std::{parts[1]}::{parts[-1]}"


def angled(parts):
    return f"<{', '.join(parts)}>" if parts else ""


class Speller:
    """Writes types as source. `own` replaces `Self`, and `elided` replaces each lifetime that was left out."""

    def __init__(self, own="Self", elided=None):
        self.own, self.elided = own, elided

    def type(self, tagged):
        kind, inner = unpack(tagged)
        if kind in ("primitive", "generic"):
            return self.own if inner == "Self" else inner
        if kind == "resolved_path":
            return self.path(inner)
        if kind == "borrowed_ref":
            lifetime = inner["lifetime"] or self.elided
            return f"&{lifetime + ' ' if lifetime else ''}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
        if kind == "raw_pointer":
            return f"*{'mut' if inner['is_mutable'] else 'const'} {self.type(inner['type'])}"
        if kind == "tuple":
            return f"({''.join(self.type(part) + ',' for part in inner)})"
        if kind == "slice":
            return f"[{self.type(inner)}]"
        if kind == "array":
            return f"[{self.type(inner['type'])}; {inner['len']}]"
        if kind == "impl_trait":
            return f"impl {self.bounds(inner)}"
        if kind == "dyn_trait":
            parts = [self.path(part["trait"]) for part in inner["traits"]] + [inner["lifetime"]]
            return f"(dyn {' + '.join(filter(None, parts))})"
        sys.exit(f"rust.py: teach Speller to write a {kind}")

    def path(self, path):
        if not path["args"]:
            return path_of(path)
        kind, inner = unpack(path["args"])
        if kind == "parenthesized":
            # A closure's elided lifetimes are its own.
            closure = Speller(self.own)
            return path_of(path) + f"({', '.join(map(closure.type, inner['inputs']))})" + closure.result(inner)
        parts = [self.argument(*unpack(argument)) for argument in inner["args"]]
        parts += [f"{c['name']} = {self.type(c['binding']['equality']['type'])}" for c in inner["constraints"]]
        return path_of(path) + angled(parts)

    def argument(self, kind, inner):
        if kind == "lifetime":
            return self.elided if inner == "'_" and self.elided else inner
        return self.type(inner)

    def bounds(self, bounds):
        def bound(kind, inner):
            return inner if kind == "outlives" else "?" * (inner["modifier"] == "maybe") + self.path(inner["trait"])

        return " + ".join(bound(*unpack(each)) for each in bounds)

    def result(self, signature):
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def parameters(self, generics):
        if generics["where_predicates"]:
            sys.exit("rust.py: teach Speller to write a where clause")
        for parameter in generics["params"]:
            kind, inner = unpack(parameter["kind"])
            if kind == "lifetime":
                yield parameter["name"]
            elif not inner["is_synthetic"]:
                yield f"{parameter['name']}: {self.bounds(inner['bounds'])}"


def use(parameters, inputs, result, body, qualifier=""):
    generics = angled(sorted(parameters, key=lambda parameter: not parameter.startswith("'")))
    print(f"const _: () = {{ {qualifier}fn f{generics}({inputs}){result} {{ {body} }} }};")


def use_function(function, callee, own="Self", outer=()):
    inputs = function["sig"]["inputs"]
    borrows_self = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]
    plain, tied = Speller(own), Speller(own, "'this" if borrows_self else None)
    names = ["this" if name == "self" else f"a{index}" for index, (name, _) in enumerate(inputs)]
    types = [(tied if name == "self" else plain).type(kind) for name, kind in inputs]
    parameters = ["'this"] * borrows_self + [*outer, *plain.parameters(function["generics"])]
    qualifier = "const " * function["header"]["is_const"] + "unsafe " * function["header"]["is_unsafe"]
    declared = ", ".join(f"{name}: {kind}" for name, kind in zip(names, types))
    use(parameters, declared, tied.result(function["sig"]), f"{callee}({', '.join(names)})", qualifier)


def use_implementation(block, own_generics):
    trait = block["trait"]
    if block["blanket_impl"] or block["is_negative"] or (trait and trait["path"] in IGNORED_TRAITS):
        return
    own = Speller().type(block["for"])
    speller = Speller(own)
    if trait:
        # An automatic trait of a generic type has conditions, which become bounds.
        conditions = block["generics"]["where_predicates"] if block["is_synthetic"] else []
        outer = list(speller.parameters(own_generics if block["is_synthetic"] else block["generics"]))
        extra = "".join(f" + {speller.bounds(each['bound_predicate']['bounds'])}" for each in conditions)
        outer = [parameter + extra * (":" in parameter) for parameter in outer]
        wanted = speller.path(trait)
        borrows = ["'a"] if "'a" in wanted else []
        use(outer, f"this: {own}", "", f"fn needs{angled(borrows)}(_: impl {wanted}) {{}} needs(this)")
        return
    outer = list(speller.parameters(block["generics"]))
    for member in map(item, block["items"]):
        kind, inner = unpack(member["inner"])
        if kind == "function":
            use_function(inner, f"<{own}>::{member['name']}", own, outer)
        else:
            use(outer, "", f" -> {speller.type(inner['type'])}", f"<{own}>::{member['name']}", "const ")


def own_type(path, generics):
    return path + angled([parameter["name"] for parameter in generics["params"]])


def field_type(number, own):
    return Speller(own).type(item(number)["inner"]["struct_field"])


def use_struct(path, inner, is_exhaustive):
    own, parameters = own_type(path, inner["generics"]), list(Speller().parameters(inner["generics"]))
    kind, shape = unpack(inner["kind"])
    fields = shape["fields"] if kind == "plain" else shape or []
    has_private = shape["has_stripped_fields"] if kind == "plain" else None in fields
    names = []
    for field in filter(None, fields):
        names.append(item(field)["name"])
        use(parameters, f"this: {own}", f" -> {field_type(field, own)}", f"this.{names[-1]}")
    if is_exhaustive and not has_private:
        values = ", ".join(f"{name}: this.{name}" for name in names)
        use(parameters, f"this: {own}", f" -> {own}", f"{path} {{ {values} }}")


def use_enum(path, inner, is_exhaustive):
    own, parameters = own_type(path, inner["generics"]), list(Speller().parameters(inner["generics"]))
    variants = list(map(item, inner["variants"]))
    shapes = [unpack(variant["inner"]["variant"]["kind"]) for variant in variants]
    number = 0
    for variant, (kind, shape) in zip(variants, shapes):
        name = f"{path}::{variant['name']}"
        fields = shape["fields"] if kind == "struct" else shape or []
        inputs = ", ".join(f"a{index}: {field_type(field, own)}" for index, field in enumerate(fields))
        values = ", ".join(f"{item(field)['name']}: a{index}" for index, field in enumerate(fields))
        use(parameters, inputs, f" -> {own}", f"{name} {{ {values} }}")
        if all(kind == "plain" for kind, _ in shapes):
            given = variant["inner"]["variant"]["discriminant"]
            number = int(given["value"]) if given else number
            print(f"const _: () = assert!({name} as i64 == {number});")
            number += 1
    if is_exhaustive:
        arms = " | ".join(f"{path}::{variant['name']} {{ .. }}" for variant in variants)
        use(parameters, f"this: {own}", "", f"match this {{ {arms} => () }}")


def use_trait(path, inner):
    use([f"T: {path}"], "", "", "")
    methods = [(member["name"], member["inner"]["function"]) for member in map(item, inner["items"])]
    if not methods:
        return
    for name, function in methods:
        use_function(function, f"<T as {path}>::{name}", "T", [f"T: {path}"])

    def implemented(name, function):
        inputs = ", ".join(f"{name}: {Speller().type(kind)}" for name, kind in function["sig"]["inputs"])
        generics = angled(list(Speller().parameters(function["generics"])))
        return f"fn {name}{generics}({inputs}){Speller().result(function['sig'])} {{ loop {{}} }}"

    # One program writes only the methods that it must, and another writes them all.
    for chosen in ([method for method in methods if not method[1]["has_body"]], methods):
        body = " ".join(implemented(*method) for method in chosen)
        print(f"const _: () = {{ struct Mine; impl {path} for Mine {{ {body} }} }};")
    if inner["is_dyn_compatible"]:
        use([], f"this: &dyn {path}", "", "")


find_public_paths(item(crate["root"]), "aura")
print(f"//! Uses the whole Rust API of release {crate['crate_version']}. Written by `make freeze`; never edit it.")
for number, path in sorted(public_paths.items(), key=lambda pair: pair[1]):
    print(f"\n// {path}")
    kind, inner = unpack(item(number)["inner"])
    is_exhaustive = "non_exhaustive" not in item(number)["attrs"]
    if kind == "struct":
        use_struct(path, inner, is_exhaustive)
    elif kind == "enum":
        use_enum(path, inner, is_exhaustive)
    elif kind == "trait":
        use_trait(path, inner)
    elif kind == "function":
        use_function(inner, path)
    elif kind == "constant":
        print(f"const _: {Speller().type(inner['type'])} = {path};")
    elif kind == "type_alias":
        generics = inner["generics"]
        aliased = Speller().type(inner["type"])
        use(Speller().parameters(generics), f"this: {own_type(path, generics)}", f" -> {aliased}", "this")
    else:
        sys.exit(f"rust.py: teach it to use a {kind}, such as {path}")
    if kind in ("struct", "enum"):
        for block in inner["impls"]:
            use_implementation(item(block)["inner"]["impl"], inner["generics"])
