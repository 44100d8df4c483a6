#include "report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct text {
    size_t length;
    char letters[8192];
} text;

static text diagnosis, note, *writing = &diagnosis;
static bl_sim_fault last_fault;
static bool unreported_failure;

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
    if (line.file)
        bl_sim_say("%s:%d", line.file, line.number);
    else
        bl_sim_say("(no line: compile with -g, and build the simulator with libbacktrace)");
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

void bl_sim_say_seed(void) {
    bl_sim_say("  BITLANE_SIM_SEED=%" PRIu64 " replays this run.\n", bl_sim.seed);
}

void bl_sim_say_threads(uint3 block, int thread, uint32_t lanes) {
    bl_sim_say(": ");
    bl_sim_say_block(block);
    bl_sim_say(", warp %d, ", thread / LANES);
    bl_sim_say_lanes(lanes);
    bl_sim_say(": ");
}

void bl_sim_report(bl_sim_fault fault) {
    last_fault = fault;
    unreported_failure = true;
    start(&diagnosis);
}

void bl_sim_report_at(bl_sim_fault fault, const sim_thread *thread, uint32_t lanes) {
    bl_sim_report(fault);
    bl_sim_say_line_of(thread);
    bl_sim_say_threads(bl_sim_here.block_index, thread->number, lanes);
}

const char *bl_sim_collective_name(bl_sim_collective kind) {
    static const char *const names[] = {"__shfl_sync",     "__shfl_up_sync", "__shfl_down_sync",
                                        "__shfl_xor_sync", "__ballot_sync",  "__any_sync",
                                        "__all_sync",      "__uni_sync",     "__syncwarp"};
    return names[kind];
}

void bl_sim_note_poison(const sim_thread *reader) {
    if (poison.happened)
        return;
    poison.happened = true;
    poison.trace = bl_sim_backtrace(reader);
    poison.block = bl_sim_here.block_index;
    poison.thread = reader->number;
    poison.source = reader->poisoned_by - 1;
    poison.kind = reader->meeting.kind;
}

const char *bl_sim_note(void) {
    bl_sim_lock();
    if (poison.happened && note.length == 0) {
        start(&note);
        bl_sim_say_line(&poison.trace);
        bl_sim_say_threads(poison.block, poison.thread, UINT32_C(1) << poison.thread % LANES);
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

bool bl_sim_launch_failed(bool clear) {
    bl_sim_lock();
    const bool failed = unreported_failure;
    unreported_failure = failed && !clear;
    bl_sim_unlock();
    return failed;
}

void bl_sim_forget_reports(void) {
    last_fault = BL_SIM_NO_FAULT;
    unreported_failure = poison.happened = false;
    start(&note);
    start(&diagnosis);
}
