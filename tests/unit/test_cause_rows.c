/* Every row of the causes is reached, and says what to try. */
#include "support/command.h"
#include "support/rules.h"
#include "support/test.h"

#define SLOW "stat cycles=6e9 instructions=1e9 "
#define MEMORY "tree retiring=10 speculation=1 frontend=1 backend=88 core=28 memory=60 "
#define CORE "tree retiring=10 speculation=1 frontend=1 backend=88 core=85 memory=3 "
#define IDLE "stat s=1 task-clock=100"
#define IN(functions) "report a=10 b=10 " functions

/* clang-format off */
static const struct {
    const char *id, *story;
} STORIES[] = {
    {"untrusted", MEMORY "ms=5"},
    {"hotspot", IN("hot=80")},
    {"contention", IN("pthread_spin_lock=80")},
    {"contention.sharing", "stat s=1 task-clock=4000 cycles=12e9 instructions=2e9 page-faults=100"},
    {"waiting", IDLE},
    {"waiting.io", IDLE " major-faults=4000"},
    {"kernel", "stat s=1 task-clock=1000 user=0.2 sys=0.8"},
    {"kernel.page-faults", IN("k:handle_mm_fault=80")},
    {"kernel.syscalls", IN("k:el0_svc_common=80")},
    {"kernel.scheduler", IN("k:try_to_wake_up=80")},
    {"kernel.reclaim", IN("k:shrink_lruvec=80")},
    {"kernel.network", IN("k:tcp_sendmsg=80")},
    {"kernel.io", IN("k:ext4_map_blocks=80")},
    {"kernel.spawn", IN("k:copy_process=80")},
    {"kernel.iommu", IN("k:arm_smmu_cmdq_issue_cmdlist=80")},
    {"kernel.tlb-flush", IN("k:flush_tlb_mm_range=80")},
    {"kernel.interrupts", IN("k:handle_irq_event_percpu=80")},
    {"kernel.cgroup", IN("k:cgroup_rstat_flush_locked=80")},
    {"kernel.security", IN("k:avc_has_perm=80")},
    {"kernel.firewall", IN("k:ipt_do_table=80")},
    {"kernel.virtualisation", IN("k:kvm_arch_vcpu_ioctl_run=80")},
    {"kernel.tracing", IN("k:ptrace_stop=80")},
    {"runtime.locking", "stat s=1 task-clock=1000; " IN("pthread_mutex_lock=80")},
    {"runtime.allocator", IN("malloc=80")},
    {"runtime.copy", IN("memcpy=80")},
    {"runtime.strings", IN("strcoll=80")},
    {"runtime.exceptions", IN("_Unwind_Find_FDE=80")},
    {"runtime.gc", IN("GC_mark_from=80")},
    {"runtime.interpreter", IN("luaV_execute=80")},
    {"runtime.jit", IN("PhaseChaitin::Split=80")},
    {"runtime.logging", IN("spdlog::logger::log_it_=80")},
    {"runtime.polling", IN("spdk_thread_poll=80")},
    {"runtime.clock", IN("clock_gettime=80")},
    {"runtime.math", IN("exp=80")},
    {"runtime.soft-float", IN("__multf3=80")},
    {"runtime.compression", IN("longest_match=80")},
    {"runtime.crypto", IN("sha256_block_data_order=80")},
    {"code.algorithm", IN("linear_search=80")},
    {"memory", MEMORY},
    {"memory.dram", MEMORY "l3_dram=50"},
    {"memory.numa", SLOW "node-loads=1e6 node-load-misses=9e6"},
    {"memory.l2", MEMORY "l2=50"},
    {"memory.store", MEMORY "store=50"},
    {"memory.l1", MEMORY "l1=50"},
    {"memory.l1-ports", MEMORY "l1=50 hazard=40"},
    {"memory.tlb", MEMORY "l1=50 dtlb=40"},
    {"core", CORE},
    {"core.divider", CORE "div=40"},
    {"core.serializing", CORE "serializing=40"},
    {"core.saturated", CORE "zero_ports=70"},
    {"core.resources", CORE "fsu=40"},
    {"core.assists", "stat cycles=15e9 fp_assist.any=5e7"},
    {"backend", "tree retiring=10 speculation=1 frontend=1 backend=88"},
    {"speculation", "tree retiring=30 speculation=40 frontend=5 backend=25"},
    {"frontend", "tree retiring=30 speculation=5 frontend=40 backend=25"},
    {"efficient", "tree retiring=70 speculation=5 frontend=5 backend=20"},
};

#define SWITCH(state, inner) \
    "app 41 [000] 10.000001: sched:sched_switch: app:41 [120] " state " ==> other:9 [120]\n" \
    "\tffff800010001000 __schedule+0x10 ([kernel.kallsyms])\n" \
    "\tffff800010002000 " inner "+0x10 ([kernel.kallsyms])\n" \
    "\t          401000 save+0x10 (/srv/app)\n\n"
#define LOOP(body) \
    " Percent |\tSource code & Disassembly of app for cycles (9000 samples, percent: local period)\n" \
    "         :\t0000000000401000 <hot>:\n" body

/* Those that a story cannot tell: a log, beside a story's. */
static const struct {
    const char *id, *story, *log;
} LOGS[] = {
    {"waiting.lock", IDLE, SWITCH("S", "futex_wait_queue")},
    {"waiting.network", IDLE, SWITCH("S", "sk_wait_data")},
    {"waiting.sleep", IDLE, SWITCH("S", "do_nanosleep")},
    {"waiting.cpu", IDLE, SWITCH("R", "preempt_schedule_irq")},
    {"waiting.throttled", IDLE, "nr_periods 100\nnr_throttled 95\nthrottled_usec 8000000\n"},
    {"core.dependency", "report hot=100",
     LOOP("   25.00 :   401000:  fmul d0, d0, d1\n   25.00 :   401004:  fadd d0, d0, d2\n"
          "   25.00 :   401008:  subs x0, x0, #0x1\n   25.00 :   40100c:  b.ne 401000 <hot>\n")},
    {"core.scalar", "report hot=100",
     LOOP("   12.50 :   401000:  fmul s0, s8, s9\n   12.50 :   401004:  fmul s1, s8, s10\n"
          "   12.50 :   401008:  fmul s2, s8, s11\n   12.50 :   40100c:  fmul s3, s8, s12\n"
          "   12.50 :   401010:  fmul s4, s8, s13\n   12.50 :   401014:  fmul s5, s8, s14\n"
          "   12.50 :   401018:  subs x0, x0, #0x1\n   12.50 :   40101c:  b.ne 401000 <hot>\n")},
    {"code.unoptimised", "report hot=100",
     LOOP("   10.00 :   401000:  ldr w0, [sp, #12]\n   10.00 :   401004:  add w0, w0, #0x1\n"
          "   10.00 :   401008:  str w0, [sp, #12]\n   10.00 :   40100c:  ldr w0, [sp, #12]\n"
          "   10.00 :   401010:  str w0, [sp, #8]\n   10.00 :   401014:  ldr w0, [sp, #8]\n"
          "   10.00 :   401018:  str w0, [sp, #4]\n   10.00 :   40101c:  ldr w0, [sp, #4]\n"
          "   10.00 :   401020:  cmp w0, #0x63\n   10.00 :   401024:  b.le 401000 <hot>\n")},
};
/* clang-format on */

static void assert_leads_with_advice(json_t *result, const char *id) {
    ck_assert_str_eq(answer(result, "causes/0/id"), id);
    ck_assert_msg(get_count(get(result, "verdict"), "advice") > 0, "%s has no advice", id);
    ck_assert_ptr_nonnull(get_text(json_array_get(get(result, "causes"), 0), "summary"));
}

TEST_EACH(a_story_reaches_its_row, COUNT_OF(STORIES)) {
    assert_leads_with_advice(story_result(STORIES[row].story, NULL), STORIES[row].id);
}

TEST_EACH(a_log_reaches_its_row, COUNT_OF(LOGS)) {
    const char *story = scratch_file("story.txt", story_log(LOGS[row].story));
    const char *log = scratch_file("log.txt", LOGS[row].log);
    assert_leads_with_advice(json_of(RUN("-f", "json", story, log)), LOGS[row].id);
}

static bool has_case(const char *id) {
    for (size_t i = 0; i < COUNT_OF(STORIES); i++)
        if (same_text(STORIES[i].id, id))
            return true;
    for (size_t i = 0; i < COUNT_OF(LOGS); i++)
        if (same_text(LOGS[i].id, id))
            return true;
    return false;
}

/* The two rows that are never listed are verdicts, and test_verdict.c reaches every one of those. */
TEST(every_row_has_a_case) {
    const Ruleset *ruleset = built_in_rules();
    VEC_EACH(i, ruleset->causes) {
        const CauseRule *rule = &ruleset->causes.at[i];
        ck_assert_msg(rule->no_cause || has_case(rule->id), "no case for %s", rule->id);
    }
}
