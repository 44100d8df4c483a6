"""Records what a real GPU makes of the programs here: `record.py FOLDER`, on a machine with one.

It writes cases.json, with each case's output and compute-sanitizer's verdict, and profiled.txt,
with Nsight Compute's counters. The tests compare the simulator with the copies in recorded/.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
COUNTERS = [
    "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
]
TOOLS = ["memcheck", "racecheck", "initcheck", "synccheck"]
SANITIZER_FOUND = 99


def run(*command, seconds=20):
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None, "HANGS\n"
    return done.returncode, done.stdout if done.returncode >= 0 else "CRASHES\n"


def build(source, folder):
    program = Path(folder, source.stem)
    flags = ["-std=c++17", "-arch=native", f"-I{HERE.parent.parent / 'src'}"]
    subprocess.run(["nvcc", *flags, source, "-o", program], check=True)
    return program


def record_case(program, name, is_faulty):
    result = {"output": run(program, name)[1]}
    if is_faulty:
        result["fixed"] = run(program, name, "fixed")[1]
        sanitizer = ["compute-sanitizer", f"--error-exitcode={SANITIZER_FOUND}", "--tool"]
        result["found_by"] = [
            tool
            for tool in TOOLS
            if result["output"] != "HANGS\n"
            and run(*sanitizer, tool, program, name, seconds=40)[0] == SANITIZER_FOUND
        ]
    return f"{program.name}.{name}", result


def record_counters(program):
    metrics = ",".join(COUNTERS)
    text = run("ncu", "--csv", "--page", "raw", "--metrics", metrics, program, seconds=300)[1]
    rows = list(csv.DictReader(line for line in text.splitlines() if line.startswith('"')))[1:]
    lines = [f"# {rows[0]['device__attribute_display_name']}: kernel, {', '.join(COUNTERS)}"]
    for row in rows:
        name = re.search(r"(\w+)[<(]", row["Kernel Name"])[1]
        lines.append(" ".join([name, *(row[counter].replace(",", "") for counter in COUNTERS)]))
    return "\n".join(lines) + "\n"


def main(destination):
    sources = sorted(HERE.glob("cases/*.cu"))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(8) as pool:
        *programs, profiled = pool.map(lambda s: build(s, folder), [*sources, HERE / "profiled.cu"])
        Path(destination, "profiled.txt").write_text(record_counters(profiled))
        jobs = [
            (program, name, f"// {name}: " in source.read_text())
            for source, program in zip(sources, programs, strict=True)
            for name in run(program)[1].split()
        ]
        cases = dict(pool.map(lambda job: record_case(*job), jobs))
    Path(destination, "cases.json").write_text(json.dumps(cases, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
