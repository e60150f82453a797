# Turns page.html into one C++ string literal, with its style sheet and scripts in place of the tags
# that name them.
function inline(element, file,    line, status) {
  print "<" element ">"
  while ((status = (getline line < file)) > 0) print line
  if (status < 0) exit 1
  print "</" element ">"
}

BEGIN { FS = "\""; printf "R\"page(" }
/<link rel="stylesheet" href=/ { inline("style", $4); next }
/<script src=/ { inline("script", $2); next }
{ print }
END { print ")page\"" }
