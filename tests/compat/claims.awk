# Turns a frozen aura.h into a C program that compiles and links only against a header and a library that have kept
# everything in it. It relies on the generator's layout: one field or constant a line, and comments on their own.

function claim(condition, what) { printf "_Static_assert(%s, \"%s\");\n", condition, what }

function field(line,    name, old, new) {
  name = line
  if (!sub(/^[^(]*\(\*/, "", name)) sub(/^.*[ *]/, "", name)
  sub(/[^a-z0-9_].*/, "", name)
  # A later version may give a reserved field a name and a use.
  if (name ~ /^reserved/) return ""
  old = "((struct frozen_" type " *)0)->" name
  new = "((" type " *)0)->" name
  return sprintf("_Static_assert(offsetof(struct frozen_%s, %s) == offsetof(%s, %s), \"%s.%s has moved\");\n" \
                 "_Static_assert(SAME_TYPE(%s, %s), \"%s.%s has another type\");\n",
                 type, name, type, name, type, name, old, new, type, name)
}

BEGIN {
  print "#include \"aura.h\""
  print "#define SAME_TYPE(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))"
}

/never grows/ { fixed = 1 }
/^ *(\/\*|\*)/ || /^$/ || /^extern / || /^struct [a-z0-9_]*;$/ || /^}  \/\// { next }

/^#define AURA_VERSION / { claim("AURA_VERSION >= " $3, "the version has gone down") }
/^#define AURA_VERSION/ { next }
/^#define AURA_[A-Z0-9_]* / {
  value = $0
  sub(/^#define [^ ]* /, "", value)
  claim($2 " == (" value ")", $2 " has changed")
}
/^#/ { next }

/^typedef struct .* [{]$/ {
  type = $3
  fields = ""
  print "struct frozen_" type " {"
  next
}

/^} / {
  print "};\n" fields
  claim("sizeof(" type ") " (fixed ? "==" : ">=") " sizeof(struct frozen_" type ")", type " has another size")
  type = fixed = ""
  next
}

# A declaration may span lines.
{ declaration = declaration $0 }
!/;$/ { next }

# C refuses a second declaration that differs from the first. Using the name before it shows that there is a first.
{
  if (type != "") {
    fields = fields field(declaration)
  } else {
    name = declaration
    if (declaration ~ /^typedef/) {
      if (!sub(/^[^(]*\(\*/, "", name)) sub(/^.* /, "", name)
      sub(/[^a-z0-9_].*/, "", name)
      print "extern " name " *has_" name ";"
    } else {
      sub(/\(.*/, "", name)
      sub(/^.*[ *]/, "", name)
      print "__typeof__(" name ") *has_" name " = " name ";"
    }
  }
  print declaration
  declaration = ""
}

END { print "int main(void) { return aura_version() < AURA_VERSION; }" }
