#!/bin/sh
# Reads nvcc's PTX, and fails if a 16-byte access is not one instruction or a lysed value leaves the
# registers. Usage: compiled_code.sh SOURCE_DIR NVCC
set -eu
root=$1
nvcc=${2:-}
if [ -z "$nvcc" ]; then
    echo "Skipped: there is no nvcc."
    exit 77
fi
ptx=$(mktemp)
trap 'rm -f "$ptx"' EXIT
failed=0

compile() {
    "$nvcc" -std=c++17 -arch=sm_75 -O3 -I "$root/src" --ptx -o "$ptx" "$root/$1"
}

# The PTX of the kernels whose names match $1.
body() {
    awk -v name="$1" '/\.entry/ { inside = $0 ~ name } inside' "$ptx"
}

# The bytes of each global access of kind $2 (ld or st), added up from a suffix such as .v4.f32.
widths() {
    body "$1" | grep -o "$2\\.global[.a-z0-9]*" | awk -F. '{
        count = $(NF - 1) ~ /^v[0-9]$/ ? substr($(NF - 1), 2) : 1
        print count * substr($NF, 2) / 8
    }'
}

memory_of() {
    if [ -z "$(body "$1")" ]; then
        echo "no such kernel"
    elif body "$1" | grep -q '\.local'; then
        echo local
    else
        echo registers
    fi
}

expect() {
    if [ "$2" = "$3" ]; then
        echo "ok: $1"
    else
        echo "FAILED: $1: expected '$3', found '$2'"
        failed=1
    fi
}

compile tests/kernels/probes.cu
expect "bl_vector_load is one 16-byte load" "$(widths wide_load ld)" 16
expect "bl_vector_load_readonly is one 16-byte load" "$(widths wide_readonly_load ld)" 16
expect "it uses the read-only cache" "$(body wide_readonly_load | grep -c 'ld\.global\.nc')" 1
expect "64 aligned bytes are four such loads" "$(widths long_load ld | grep -c '^16$')" 4
expect "bl_q4_0_dot loads whole words" "$(widths block_dot ld | grep -c '^4$')" 12
expect "bl_vector_store is one 16-byte store" "$(widths wide_store st)" 16
expect "a lysed struct stays in registers" "$(memory_of lysed_struct)" registers
expect "a transposed struct stays in registers" "$(memory_of transposed_struct)" registers
expect "a narrow load would be seen" "$(widths narrow_load ld | sort -u)" 1
expect "a spill would be seen" "$(memory_of spilled_struct)" local

for job in blocks copy generic_blocks matmul matvec reduce; do
    compile "kernels/$job.cu"
    expect "$job.cu loads 16 bytes at once" "$(widths _kernel ld | sort -n | tail -n 1)" 16
    expect "$job.cu keeps its values in registers" "$(memory_of _kernel)" registers
done
exit "$failed"
