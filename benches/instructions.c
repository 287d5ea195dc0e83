// A plugin for QEMU 7 that counts the instructions of an emulated program, on all its threads.
// docs/performance.md has the commands.

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

// Debian has no header for these.
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*translated)(uint64_t id, void *block));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*entered)(unsigned cpu, void *data), int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*ended)(uint64_t id, void *data), void *data);
size_t qemu_plugin_tb_n_insns(const void *block);

const int qemu_plugin_version = 1;

static _Atomic uint64_t count;

// A block has no branch before its end, so all its instructions run.
static void entered(unsigned cpu, void *length) {
    atomic_fetch_add_explicit(&count, (uintptr_t)length, memory_order_relaxed);
}

static void translated(uint64_t id, void *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, entered, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void ended(uint64_t id, void *data) {
    fprintf(stderr, "%" PRIu64 " instructions\n", atomic_load(&count));
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
    qemu_plugin_register_atexit_cb(id, ended, NULL);
    return 0;
}
