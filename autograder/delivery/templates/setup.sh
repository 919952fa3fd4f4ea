#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
python=${PYTHON:-python3}

if ! "$python" -c 'import sys, ensurepip, ctypes.util
sys.exit(sys.version_info < (3, 11) or not ctypes.util.find_library("seccomp"))' 2>/dev/null; then
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
  apt-get update -q
  DEBIAN_FRONTEND=noninteractive apt-get install -qy "$(basename "$python")-venv" libseccomp2
fi

"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install -q -r "$root/source/requirements.txt"
packages=$("$root/venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')
cp -r "$root/source/autograder" "$root/source/labkit" "$packages"

# Without Landlock, students' code runs as `nobody`, and these modes keep it from the answers.
chmod -R a+rX "$root/venv"
chmod 700 "$packages/autograder" "$root/source"
"$root/venv/bin/python" -c 'import matplotlib.pyplot'  # builds the font cache
