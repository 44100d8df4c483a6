#include "report.h"

#include "events.h"
#include "table.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct text {
    size_t length;
    char letters[8192];
} text;

atomic_bool bl_sim_unreported_failure;
atomic_int bl_sim_stuck_error;

static text diagnosis, note, aside, *writing = &diagnosis;
static bl_sim_fault last_fault;
static uint64_t fault_count;
static sim_finding finding; // Its text is null once it is published.

// The first read of an absent lane. Finding its line is slow, so that waits until someone asks.
static struct {
    bool happened;
    sim_backtrace trace;
    uint3 block;
    int thread, source;
    bl_sim_collective kind;
} poison;

static void start(text *target) {
    writing = target;
    target->length = 0;
    target->letters[0] = '\0';
}

void bl_sim_say(const char *format, ...) {
    const size_t room = sizeof writing->letters - writing->length;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(writing->letters + writing->length, room, format, arguments);
    va_end(arguments);
    if (length > 0)
        writing->length += (size_t)length < room ? (size_t)length : room - 1;
}

void bl_sim_say_line(const sim_backtrace *trace) {
    const sim_line line = bl_sim_find_line(trace);
    if (!line.file) {
        bl_sim_say("(no line: compile with -g, and build the simulator with libbacktrace)");
        return;
    }
    bl_sim_say("%s:%d", line.file, line.number);
    if (!finding.lines[0].file)
        finding.lines[0] = line;
    else if (!finding.lines[1].file)
        finding.lines[1] = line;
}

void bl_sim_say_host_line(void) {
    const sim_backtrace trace = bl_sim_own_backtrace();
    bl_sim_say_line(&trace);
    bl_sim_say(": ");
}

void bl_sim_say_line_of(const sim_thread *thread) {
    const sim_backtrace trace = bl_sim_backtrace(thread);
    bl_sim_say_line(&trace);
}

void bl_sim_say_lanes(uint32_t lanes) {
    const char *separator = lanes & (lanes - 1) ? "lanes " : "lane ";
    while (lanes) {
        const int first = take_lane(&lanes);
        int last = first;
        while (lanes && lowest_lane(lanes) == last + 1)
            last = take_lane(&lanes);
        bl_sim_say("%s%d", separator, first);
        if (last > first)
            bl_sim_say("-%d", last);
        separator = ", ";
    }
}

void bl_sim_say_block(uint3 index) {
    if (index.y || index.z)
        bl_sim_say("block (%u, %u, %u)", index.x, index.y, index.z);
    else
        bl_sim_say("block %u", index.x);
}

void bl_sim_say_thread(int number) {
    const uint3 index = index_of((unsigned)number, blockDim);
    if (blockDim.z > 1)
        bl_sim_say("thread (%u, %u, %u)", index.x, index.y, index.z);
    else if (blockDim.y > 1)
        bl_sim_say("thread (%u, %u)", index.x, index.y);
    else
        bl_sim_say("thread %d", number);
}

// What follows the line in a heading: the block, the warp of `thread`, and `lanes`.
static void say_threads(uint3 block, int thread, uint32_t lanes) {
    bl_sim_say(": ");
    bl_sim_say_block(block);
    bl_sim_say(", warp %d, ", thread / LANES);
    bl_sim_say_lanes(lanes);
    bl_sim_say(": ");
}

void bl_sim_report(bl_sim_fault fault) {
    start(fault ? &diagnosis : &aside);
    finding = (sim_finding){.text = writing->letters, .place = fault};
    if (!fault)
        return;
    last_fault = fault;
    fault_count++;
    // After <<< >>>, errors are CUDA's own.
    if (!bl_sim.kernel || !bl_sim.kernel->name)
        bl_sim_unreported_failure = true;
}

void bl_sim_report_from(bl_sim_fault fault, const sim_thread *thread, const sim_backtrace *trace,
                        uint32_t lanes) {
    bl_sim_report(fault);
    finding.thread = thread;
    bl_sim_say_line(trace);
    say_threads(blockIdx, thread->number, lanes);
}

void bl_sim_report_at(bl_sim_fault fault, const sim_thread *thread, uint32_t lanes) {
    const sim_backtrace trace = bl_sim_backtrace(thread);
    bl_sim_report_from(fault, thread, &trace, lanes);
}

void bl_sim_publish(void) {
    if (!finding.text)
        return;
    if (writing == &aside && !poison.happened && note.length == 0)
        note = aside;
    if (finding.thread && writing == &diagnosis && (bl_sim.seed || !bl_sim.goes_on) &&
        !bl_sim.is_marked)
        bl_sim_say("  BITLANE_SIM_SEED=%" PRIu64 " replays this run.\n", bl_sim.seed);
    for (int i = 0; i < 2; i++) // A sum, since either access of a race may come first.
        finding.place += mix((uintptr_t)finding.lines[i].file, (uint64_t)finding.lines[i].number);
    TELL_ALL(finding, &finding);
    finding.text = NULL;
}

uint64_t bl_sim_fault_count(void) {
    return fault_count;
}

const char *bl_sim_collective_name(bl_sim_collective kind) {
    static const char *const names[] = {
        "__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync", "__ballot_sync",
        "__any_sync",  "__all_sync",     "__uni_sync",       "__syncwarp",      "__match_*_sync"};
    switch (kind) {
    case BL_SIM_MMA_I8: return "mma.sync.m16n8k32";
    case BL_SIM_MMA_F16: return "mma.sync.m16n8k16";
    case BL_SIM_LDMATRIX: return "ldmatrix";
    case BL_SIM_LDMATRIX_TRANSPOSED: return "ldmatrix.trans";
    default: return kind <= BL_SIM_MATCH ? names[kind] : "__reduce_*_sync";
    }
}

void bl_sim_note_poison(const sim_thread *reader) {
    if (bl_sim.is_parallel || poison.happened)
        return;
    poison.happened = true;
    poison.trace = bl_sim_backtrace(reader);
    poison.block = blockIdx;
    poison.thread = reader->number;
    poison.source = reader->poisoned_by - 1;
    poison.kind = reader->meeting.kind;
}

const char *bl_sim_note(void) {
    bl_sim_lock();
    if (poison.happened && note.length == 0) {
        start(&note);
        bl_sim_say_line(&poison.trace);
        say_threads(poison.block, poison.thread, UINT32_C(1) << poison.thread % LANES);
        bl_sim_say("%s read lane %d, which took no part.\n"
                   "  The GPU gives junk there, and the simulator gave 0x%08" PRIX32 ".\n"
                   "  Drop that value, or keep lane %d running and in the mask.\n",
                   bl_sim_collective_name(poison.kind), poison.source, BL_SIM_POISON,
                   poison.source);
    }
    bl_sim_unlock();
    return note.letters;
}

bl_sim_fault bl_sim_last_fault(void) {
    return last_fault;
}

const char *bl_sim_diagnosis(void) {
    return diagnosis.letters;
}

void bl_sim_forget_reports(void) {
    last_fault = BL_SIM_NO_FAULT;
    bl_sim_unreported_failure = poison.happened = false;
    bl_sim_stuck_error = 0;
    start(&note);
    start(&diagnosis);
}
