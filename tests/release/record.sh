#!/usr/bin/env bash
# Records what a release writes: tests/release/record.sh BINARY FOLDER
#
# FOLDER must hold `commands.tsv` and the inputs that it names. Each of its lines has a file, and the
# arguments with which the release is to write that file.
set -uo pipefail
binary=$(realpath "$1")
cd "$2"

while IFS=$'\t' read -r file arguments; do
    mkdir -p "$(dirname "$file")"
    # shellcheck disable=SC2086 # The arguments are split at spaces.
    "$binary" $arguments "$file" </dev/null >/dev/null 2>&1
    [ -s "$file" ] || echo "nothing was written to $file" >&2
done <commands.tsv

# The first and the last puzzle that the release reads back from each file, and their number.
for file in reports/* puzzles/*; do
    case $file in *.text | reports/*.line) continue ;; esac
    puzzles=$("$binary" filter --format line "$file" 2>/dev/null)
    printf '%s\t%s\t%s\t%s\n' "$file" "$(wc -l <<<"$puzzles")" "${puzzles:0:81}" "${puzzles: -81}"
done >read-back.tsv
