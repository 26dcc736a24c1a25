# Reads src/ffi, and prints each growable struct's name and its FIRST_SIZE as a C expression.
/^unsafe impl Growable for aura_/ { type = $5 }

type != "" && /const FIRST_SIZE/ {
  if (match($0, /size_through!\([a-z0-9_]+/)) {
    field = substr($0, RSTART + 14, RLENGTH - 14)
    print type, "offsetof(" type ", " field ") + sizeof(((" type " *)0)->" field ")"
  } else {
    print type, (/= size_of::<Self>\(\);/ ? "sizeof(" type ")" : "0")
  }
  type = ""
}
