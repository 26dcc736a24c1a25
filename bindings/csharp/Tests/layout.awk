# Turns include/aura.h into a C program that prints its functions, constants, struct sizes and offsets.
BEGIN { print "#include <stdio.h>\n#include \"aura.h\"\nint main(void) {" }
/^ *(\/\*|\*)/ { next }
# A double cannot hold this one.
/^#define AURA_[A-Z0-9_]+ UINT64_MAX/ { printf "printf(\"constant %s %%llu\\n\", (unsigned long long)%s);\n", $2, $2; next }
/^#define AURA_[A-Z0-9_]+ / { printf "printf(\"constant %s %%.17g\\n\", (double)(%s));\n", $2, $2 }
/^typedef struct [a-z0-9_]+ [{]/ { type = $3; printf "printf(\"struct %s %%zu\\n\", sizeof(%s));\n", type, type; next }
/^[}]/ { type = "" }
type != "" && /^  [a-z]/ {
  field = $0
  if (!sub(/^[^(]*\(\*/, "", field)) sub(/^.*[ *]/, "", field)
  sub(/[^a-z0-9_].*/, "", field)
  printf "printf(\"field %s.%s %%zu %%zu\\n\", offsetof(%s, %s), sizeof ((%s *)0)->%s);\n", type, field, type, field, type, field
}
/^[a-z].*[ *]aura_[a-z0-9_]+\(/ && !/^typedef/ {
  text = $0
  while (text !~ /;$/ && (getline more) > 0) text = text more
  match(text, /aura_[a-z0-9_]+\(/)
  name = substr(text, RSTART, RLENGTH - 1)
  printf "puts(\"function %s %d\");\n", name, (text ~ /\(void\);/ ? 0 : split(text, parameters, ","))
}
END { print "return 0;\n}" }
